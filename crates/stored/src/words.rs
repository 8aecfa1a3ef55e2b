//! The levels of sweeps as streams of little-endian words, in which each list follows its length, and
//! which end in their SHA-256: the *seal*.

use loshu_engine::saved::{Level, Shape};
use sha2::{Digest, Sha256};
use std::io::{self, Read, Write};

const WORDS_AT_ONCE: usize = 1 << 13;

pub struct Writer<T> {
    stream: T,
    checksum: Sha256,
}

impl<T: Write> Writer<T> {
    pub fn new(stream: T) -> Self {
        Self { stream, checksum: Sha256::new() }
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.stream.write_all(bytes)
    }

    fn words(&mut self, words: &[u64]) -> io::Result<()> {
        for chunk in words.chunks(WORDS_AT_ONCE) {
            let bytes: Vec<[u8; 8]> = chunk.iter().map(|word| word.to_le_bytes()).collect();
            self.bytes(bytes.as_flattened())?;
        }
        Ok(())
    }

    pub fn number(&mut self, number: usize) -> io::Result<()> {
        self.bytes(&(number as u64).to_le_bytes())
    }

    pub fn list(&mut self, words: &[u64]) -> io::Result<()> {
        self.number(words.len())?;
        self.words(words)
    }

    /// Its parts are written as one list.
    pub fn level(&mut self, level: &Level) -> io::Result<()> {
        let Shape { key, terms, words } = level.shape;
        for number in [level.steps, key, terms, words, level.parts.iter().map(Vec::len).sum()] {
            self.number(number)?;
        }
        for part in &level.parts {
            self.words(part)?;
        }
        Ok(())
    }

    pub fn seal(mut self) -> io::Result<()> {
        self.stream.write_all(&self.checksum.finalize())
    }
}

pub struct Reader<T> {
    stream: T,
    checksum: Sha256,
}

impl<T: Read> Reader<T> {
    pub fn new(stream: T) -> Self {
        Self { stream, checksum: Sha256::new() }
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.stream.read_exact(bytes)?;
        self.checksum.update(bytes);
        Ok(())
    }

    pub fn number(&mut self) -> io::Result<usize> {
        let mut word = [0; 8];
        self.fill(&mut word)?;
        usize::try_from(u64::from_le_bytes(word)).map_err(io::Error::other)
    }

    /// A damaged length meets the end of the stream before it touches much memory.
    pub fn list(&mut self) -> io::Result<Vec<u64>> {
        let length = self.number()?;
        let mut words = Vec::new();
        words.try_reserve_exact(length)?;

        let mut buffer = vec![[0; 8]; length.min(WORDS_AT_ONCE)];
        while words.len() < length {
            let chunk = &mut buffer[..WORDS_AT_ONCE.min(length - words.len())];
            self.fill(chunk.as_flattened_mut())?;
            words.extend(chunk.iter().copied().map(u64::from_le_bytes));
        }
        Ok(words)
    }

    pub fn level(&mut self) -> io::Result<Level> {
        let steps = self.number()?;
        let shape = Shape { key: self.number()?, terms: self.number()?, words: self.number()? };
        Ok(Level { steps, shape, parts: vec![self.list()?] })
    }

    /// Whether the checksum of all that was read comes next.
    pub fn ends_in_seal(mut self) -> io::Result<bool> {
        let mut seal = [0; 32];
        self.stream.read_exact(&mut seal)?;
        Ok(seal[..] == self.checksum.finalize()[..])
    }
}
