//! Text a line at a time, whatever its line ends, with a limit on a line's length.

use std::io::{BufRead, ErrorKind};

use anyhow::{Result, ensure};

/// The longest line, in bytes.
const MAX_LINE: usize = 16 << 20;

/// A cursor over the lines of a stream. It skips blank ones and never reads ahead.
pub struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    line: String,
    consumed: usize,
    number: u64,
    is_ended: bool,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// A cursor before the first line.
    pub fn new(input: R) -> Self {
        let (bytes, line) = Default::default();
        Self {
            input,
            bytes,
            line,
            consumed: 0,
            number: 0,
            is_ended: false,
            after_carriage_return: false,
        }
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What is left of this line, or else the next one, trimmed. `None` is the end of the input.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        while self.consumed == self.line.len() {
            if !self.read_line()? {
                return Ok(None);
            }
        }
        Ok(Some(self.rest()))
    }

    /// Like [`Self::peek`], and moves past what it returns.
    pub fn take(&mut self) -> Result<Option<&str>> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let start = std::mem::replace(&mut self.consumed, self.line.len());
        Ok(Some(&self.line[start..]))
    }

    /// The next line, trimmed, even if it is blank.
    pub fn take_even_blank(&mut self) -> Result<Option<&str>> {
        let found = self.read_line()?;
        self.skip();
        Ok(found.then_some(&self.line))
    }

    /// What is left of this line.
    pub(super) fn rest(&self) -> &str {
        &self.line[self.consumed..]
    }

    /// Moves past `length` bytes of this line.
    pub(super) fn consume(&mut self, length: usize) {
        self.consumed += length;
    }

    /// Moves past the rest of this line.
    pub(super) fn skip(&mut self) {
        self.consumed = self.line.len();
    }

    /// Whether a line break ends this line.
    pub(super) fn is_ended(&self) -> bool {
        self.is_ended
    }

    /// Moves past this line, and says whether nothing follows. Its number stays, for a message.
    pub(super) fn was_last(&mut self) -> Result<bool> {
        let number = self.number;
        self.skip();
        let was_last = self.peek()?.is_none();
        self.number = number;
        Ok(was_last)
    }

    fn read_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        self.number += 1;
        self.is_ended = false;
        loop {
            let available = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            let Some(&first) = available.first() else {
                if self.bytes.is_empty() {
                    self.number -= 1;
                    return Ok(false);
                }
                break;
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = available.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(available.len());
            self.bytes.extend_from_slice(&available[..length]);
            self.after_carriage_return = available.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            ensure!(self.bytes.len() <= MAX_LINE, "the line is longer than the limit of 16 MiB");
            if end.is_some() {
                self.is_ended = true;
                break;
            }
        }
        // Joined files keep their byte-order marks, and DOS ends a file with Ctrl-Z.
        let padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a');
        self.line.clear();
        self.line.push_str(String::from_utf8_lossy(&self.bytes).trim_matches(padding));
        self.consumed = 0;
        Ok(true)
    }
}
