//! The levels of sweeps as streams of little-endian words, in which each list follows its length, and
//! which end in their SHA-256.

use loshu_engine::saved::{Level, Shape};
use sha2::{Digest, Sha256};
use std::io::{self, Read, Write};

const WORDS_AT_ONCE: usize = 1 << 13;

pub struct Words<T>(T, Sha256);

impl<T> Words<T> {
    pub fn new(stream: T) -> Self {
        Self(stream, Sha256::new())
    }
}

impl<T: Write> Words<T> {
    pub fn write(&mut self, words: &[u64]) -> io::Result<()> {
        words.chunks(WORDS_AT_ONCE).try_for_each(|chunk| {
            let bytes: Vec<[u8; 8]> = chunk.iter().map(|word| word.to_le_bytes()).collect();
            self.1.update(bytes.as_flattened());
            self.0.write_all(bytes.as_flattened())
        })
    }

    pub fn write_list(&mut self, words: &[u64]) -> io::Result<()> {
        self.write(&[words.len() as u64])?;
        self.write(words)
    }

    pub fn write_level(&mut self, level: &Level) -> io::Result<()> {
        let Level { steps, shape: Shape { key, terms, words }, ref parts } = *level;
        self.write(&[steps, key, terms, words, parts.iter().map(Vec::len).sum()].map(|size| size as u64))?;
        parts.iter().try_for_each(|part| self.write(part))
    }

    pub fn seal(mut self) -> io::Result<()> {
        self.0.write_all(&self.1.finalize())
    }
}

impl<T: Read> Words<T> {
    /// A damaged length meets the end of the stream before it takes much memory.
    pub fn words(&mut self, count: usize) -> io::Result<Vec<u64>> {
        let (mut words, mut buffer) = (Vec::new(), vec![[0; 8]; count.min(WORDS_AT_ONCE)]);
        words.try_reserve_exact(count)?;
        while words.len() < count {
            let chunk = &mut buffer[..WORDS_AT_ONCE.min(count - words.len())];
            self.0.read_exact(chunk.as_flattened_mut())?;
            self.1.update(chunk.as_flattened());
            words.extend(chunk.iter().copied().map(u64::from_le_bytes));
        }
        Ok(words)
    }

    pub fn number(&mut self) -> io::Result<usize> {
        usize::try_from(self.words(1)?[0]).map_err(io::Error::other)
    }

    pub fn list(&mut self) -> io::Result<Vec<u64>> {
        self.number().and_then(|count| self.words(count))
    }

    pub fn level(&mut self) -> io::Result<Level> {
        let (steps, key, terms, words) = (self.number()?, self.number()?, self.number()?, self.number()?);
        Ok(Level { steps, shape: Shape { key, terms, words }, parts: vec![self.list()?] })
    }

    /// Whether the checksum of all that was read comes next.
    pub fn ends_in_seal(mut self) -> io::Result<bool> {
        let mut checksum = [0; 32];
        self.0.read_exact(&mut checksum)?;
        Ok(checksum[..] == self.1.finalize()[..])
    }
}
