//! The bytes of a file to text.

use crate::Error;
use loshu_lang::Encoding;

/// The text of a puzzle's file, with its comments.
///
/// A byte-order mark says how the bytes are read. Without one they are in `encoding`, a name from the WHATWG
/// Encoding Standard such as `gbk`, or else in UTF-8. Bytes that do not decode become U+FFFD in a comment, and
/// anywhere else are an error with the code `invalid_encoding`.
///
/// ```
/// let bytes = b"\xbf\xda + \xbf\xda = 4";
/// assert_eq!(loshu::decode(bytes, Some("gbk"))?, "口 + 口 = 4");
/// assert_eq!(loshu::decode(bytes, None).unwrap_err().code(), "invalid_encoding");
/// # Ok::<(), loshu::Error>(())
/// ```
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Error> {
    let encoding = Encoding::named(encoding).map_err(Error::from_lang)?;
    loshu_lang::decode(bytes, encoding).map_err(Error::from_lang)
}

/// For the command, and not stable: the same for a file in another language. `find_damage` gives the offset of
/// the first U+FFFD that would be read.
#[doc(hidden)]
pub fn decode_foreign(
    bytes: &[u8],
    encoding: Option<&str>,
    find_damage: impl FnOnce(&str) -> Option<usize>,
) -> Result<String, Error> {
    let encoding = Encoding::named(encoding).map_err(Error::from_lang)?;
    encoding.decode(bytes, find_damage).map_err(Error::from_lang)
}
