//! Bytes, in pieces of any size, to lines of text.

use super::line::Line;
use crate::error::Result;
use crate::{Encoding, limits};
use encoding_rs::Decoder;

/// How much of a line that is too long is quoted, in characters.
const QUOTED: usize = 60;

pub struct Stream {
    decoder: Decoder,
    buffer: String,
    /// Where the text that is not read yet starts.
    at: usize,
    /// That text holds no line end before this.
    searched: usize,
    lines: usize,
    /// Whether the last line ended in CR, so that an LF may still belong to it.
    after_return: bool,
    is_finished: bool,
}

/// A line that is still in the stream's buffer.
pub struct LentLine<'a> {
    pub text: &'a str,
    pub number: usize,
    encoding: Encoding,
}

impl LentLine<'_> {
    pub fn to_line(&self) -> Line {
        Line { number: self.number, text: self.text.to_owned(), encoding: self.encoding }
    }
}

impl Stream {
    pub fn new(encoding: Encoding) -> Self {
        Self {
            decoder: encoding.0.new_decoder(),
            buffer: String::new(),
            at: 0,
            searched: 0,
            lines: 0,
            after_return: false,
            is_finished: false,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.decode(bytes, false);
    }

    pub fn finish(&mut self) {
        self.decode(&[], true);
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        if self.is_finished {
            return;
        }
        if self.at > self.buffer.len() / 2 {
            self.buffer.drain(..self.at);
            self.searched -= self.at;
            self.at = 0;
        }
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("the bytes fit in memory");
        self.buffer.reserve(room);
        // There is room for all of it, and damage is judged line by line.
        let _ = self.decoder.decode_to_string(bytes, &mut self.buffer, is_last);
        self.is_finished = is_last;
    }

    /// `None` if no further line is complete.
    pub fn next_line(&mut self) -> Result<Option<LentLine<'_>>> {
        let bytes = self.buffer.as_bytes();
        if self.after_return && self.at < bytes.len() {
            self.after_return = false;
            if bytes[self.at] == b'\n' {
                self.at += 1;
            }
        }

        let start = self.at;
        let from = self.searched.max(start);
        let found = bytes[from..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
        let end = found.map_or(bytes.len(), |offset| from + offset);
        self.searched = end;

        let encoding = Encoding(self.decoder.encoding());
        if end - start > limits::GIVENS_LINE.most {
            let text = self.buffer[start..].chars().take(QUOTED).chain(['…']).collect();
            let line = Line { number: self.lines + 1, text, encoding };
            return Err(line.fault(limits::GIVENS_LINE.exceeded(), line.extent()));
        }
        let is_unended_last_line = self.is_finished && start < end;
        if found.is_none() && !is_unended_last_line {
            return Ok(None);
        }

        self.at = bytes.len().min(end + 1);
        self.searched = self.at;
        self.after_return = bytes.get(end) == Some(&b'\r');
        self.lines += 1;
        Ok(Some(LentLine { text: &self.buffer[start..end], number: self.lines, encoding }))
    }
}
