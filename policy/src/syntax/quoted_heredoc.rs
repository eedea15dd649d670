//! `"$(cat <<'EOF' … EOF)"`, in which agents write a message of several lines.

use super::cursor::Cursor;
use super::is_name;

impl<'a> Cursor<'a> {
    /// Reads the idiom from its parenthesis, and gives the text that it yields. `None` leaves it a subshell.
    pub fn quoted_heredoc(&mut self, is_in_quotes: bool) -> Option<&'a str> {
        let rest = self.rest().strip_prefix("(cat <<").filter(|_| self.reads_quoted_heredocs && is_in_quotes)?;
        let (opener, rest) = rest.split_once('\n')?;
        let in_quotes = |quote| opener.trim_matches(' ').strip_prefix(quote)?.strip_suffix(quote);
        let delimiter = in_quotes('\'').or(in_quotes('"')).filter(|delimiter| is_name(delimiter))?;
        let mut length = 0;
        for line in rest.split_inclusive('\n') {
            // Here bash also ends the text at a line such as `EOF)`, and older versions join continued lines.
            if line.starts_with(delimiter) || line.ends_with("\\\n") {
                break;
            }
            length += line.len();
        }
        let (text, rest) = rest.split_at_checked(length)?;
        let rest =
            rest.strip_prefix(delimiter)?.strip_prefix('\n')?.trim_start_matches([' ', '\t']).strip_prefix(')')?;
        // Bash 3.2 looks for the closing parenthesis without regard to the heredoc.
        let open = text.bytes().try_fold(0_usize, |open, byte| match byte {
            b'(' => Some(open + 1),
            b')' => open.checked_sub(1),
            _ => Some(open),
        });
        open.filter(|open| *open == 0)?;
        self.at = self.source.len() - rest.len();
        Some(text.trim_end_matches('\n'))
    }
}
