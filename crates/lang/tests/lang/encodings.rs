//! Files saved in other encodings.

use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use loshu_lang::{Encoding, Error, decode};

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn read(bytes: &[u8], label: Option<&str>) -> Result<String, Error> {
    decode(bytes, Encoding::named(label)?)
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    for (encoding, text) in
        [(GBK, "口 × 口 = 6"), (BIG5, "數學 + 數學 = 我愛學"), (WINDOWS_1252, "AB × C = DE")]
    {
        let bytes = encoding.encode(text).0;
        assert_eq!(read(&bytes, Some(encoding.name())).unwrap(), text);
        let error = read(&bytes, None).unwrap_err();
        assert_eq!(error.cause().code(), "invalid_encoding");
        assert!(error.to_string().contains("its encoding"), "{error}");
    }
    assert!(read(b"row 3", Some("klingon")).unwrap_err().to_string().contains("klingon"));
}

#[test]
fn a_mark_wins_over_a_name() {
    let text = "title Carré\n□ + □ = □";
    let marked = format!("\u{feff}{text}");
    for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into_bytes()] {
        assert_eq!(read(&bytes, None).unwrap(), text);
        assert_eq!(read(&bytes, Some("gbk")).unwrap(), text);
    }
    assert_eq!(read(&utf16(text, u16::to_le_bytes), Some("utf-16le")).unwrap(), text);
}

#[test]
fn only_a_comment_may_hold_bytes_that_do_not_decode() {
    assert_eq!(read(b"# \xff\nrow 3 # \xff", None).unwrap(), "# \u{fffd}\nrow 3 # \u{fffd}");
    for (bytes, line, column) in [(&b"# \xff\nrow \xff"[..], 2, 5), (b"title No. #1 \xff\nrow 3", 1, 14)] {
        let error = read(bytes, None).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (line, column));
    }
}
