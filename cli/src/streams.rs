//! Printing that must not get in the way of a command's real work.

use std::io::{self, ErrorKind, Write};

/// Tells the user something on standard error. Being unable to is no reason to stop.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Output that is dropped once its reader, such as `head`, has left. It is for a command whose
/// result is a file or its status, and which therefore has to go on.
pub struct Commentary<W>(pub W);

fn even_unread<T>(outcome: io::Result<T>, done: T) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(done),
        outcome => outcome,
    }
}

impl<W: Write> Write for Commentary<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        even_unread(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        even_unread(self.0.flush(), ())
    }
}
