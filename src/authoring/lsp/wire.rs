//! Cuts the stream into messages. The crate's own reader allocates whatever length a header claims, and stops at the
//! first message that it cannot parse.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::format::text::after_prefix;

/// Twice the limit of a text file, since JSON escapes some of it.
const LONGEST_MESSAGE: u64 = 128 << 20;
const LONGEST_HEADER: u64 = 1024;

/// Nothing at the end of the stream. A message that is too long is passed over, and is empty here.
pub fn read(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        // After a length that was too short, the next header has the rest of that message before it.
        let number = (0..line.len()).find_map(|start| after_prefix(&line[start..], "content-length:"));
        length = number.map_or(length, |number| str::from_utf8(number.trim_ascii()).ok()?.parse::<u64>().ok());
        if let (Some(length), []) = (length, line.trim_ascii()) {
            let (mut body, mut message) = (input.take(length), Vec::new());
            return match length {
                ..=LONGEST_MESSAGE => body.read_to_end(&mut message).ok().map(|_| message),
                _ => io::copy(&mut body, &mut io::sink()).ok().map(|_| message),
            };
        }
    }
}

pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let mut message = message.clone();
    message["jsonrpc"] = "2.0".into();
    let text = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
    output.flush()
}
