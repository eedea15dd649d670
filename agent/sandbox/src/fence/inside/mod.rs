//! The inside of a fence: `namespaces` makes it, `mounts` lays its files out, and `first` is its first process.

mod first;
mod mounts;
mod namespaces;
mod trees;

pub use namespaces::open_fence;
