//! Output that is too long to give to a model at once. It is kept in memory, and the model pages or filters it.

mod output;
mod page;
mod store;

pub use output::{Output, head_and_tail, loss};
pub use page::Page;
pub use store::Store;
