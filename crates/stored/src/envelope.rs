//! What all the JSON files share: one object with a `format`, a `version` and a `checksum`.

use crate::error::{Error, ErrorKind, damage, refusal};
use loshu_messages::{Message, say};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

pub const VERSION: u64 = 3;
pub const MAX_BYTES: usize = 1 << 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Split,
    Shard,
    Checkpoint,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Split, Self::Shard, Self::Checkpoint];

    fn name(self) -> &'static str {
        match self {
            Self::Split => "split",
            Self::Shard => "shard",
            Self::Checkpoint => "checkpoint",
        }
    }

    fn format(self) -> String {
        format!("loshu-{}", self.name())
    }

    fn noun(self) -> Message {
        match self {
            Self::Split => say::a_split(),
            Self::Shard => say::a_shard(),
            Self::Checkpoint => say::a_checkpoint(),
        }
    }

    fn advice(self) -> Message {
        match self {
            Self::Split | Self::Shard => say::what_a_shard_is(),
            Self::Checkpoint => say::name_new_checkpoint(),
        }
    }
}

#[derive(Serialize)]
struct Envelope<T> {
    format: String,
    version: u64,
    #[serde(flatten)]
    body: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

/// One line of JSON.
pub fn seal(kind: Kind, version: u64, body: impl Serialize) -> String {
    const PLAIN: &str = "records hold only strings, lists and small whole numbers";
    let mut envelope = Envelope { format: kind.format(), version, body, checksum: None };
    envelope.checksum = Some(checksum(serde_json::to_value(&envelope).expect(PLAIN)));
    in_plain_ascii(&serde_json::to_string(&envelope).expect(PLAIN))
}

/// A shard is printed, so a terminal might obey a control character in it, and Windows PowerShell's `>` might
/// turn any letter beyond ASCII into another.
fn in_plain_ascii(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if matches!(character, ' '..='~') {
            escaped.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            escaped += &format!("\\u{unit:04x}");
        }
    }
    escaped
}

/// It is taken of a canonical spelling, so that a file may be laid out afresh.
fn checksum(mut content: Value) -> String {
    content.sort_all_objects();
    format!("{:x}", Sha256::digest(content.to_string()))
}

/// The one object in `bytes`.
pub fn open<T: DeserializeOwned>(bytes: &[u8], kind: Kind) -> Result<T, Error> {
    match <[Value; 1]>::try_from(documents(bytes, kind)?) {
        Ok([document]) => unseal(document, &[kind]),
        Err(_) => Err(refusal(say::several_in_file(kind.noun()), say::keep_one_to_a_file())),
    }
}

/// The JSON values in `bytes`, of which there is at least one.
pub fn documents(bytes: &[u8], kind: Kind) -> Result<Vec<Value>, Error> {
    if bytes.len() > MAX_BYTES {
        let cause = say::stored_file_too_large(MAX_BYTES, kind.noun());
        return Err(Error { kind: ErrorKind::Limit, cause, hint: kind.advice() });
    }
    // A byte-order mark overrides UTF-8: Windows PowerShell's `>` writes UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let is_ours = || text.contains("\"loshu-");
    match serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Value>, _>>() {
        Ok(documents) if documents.is_empty() => Err(refusal(say::file_is_empty(), kind.advice())),
        Ok(documents) => Ok(documents),
        Err(error) if is_ours() && error.is_eof() => Err(damage(say::file_is_cut_short())),
        Err(error) if is_ours() => Err(damage(error)),
        Err(_) => Err(refusal(say::not_a_stored_file(kind.noun()), kind.advice())),
    }
}

/// The body of a document of any of these `kinds`. The first of them is the one that messages ask for.
pub fn unseal<T: DeserializeOwned>(mut document: Value, kinds: &[Kind]) -> Result<T, Error> {
    check_kind(&document, kinds)?;
    check_version(&document)?;

    let stated = document.as_object_mut().and_then(|members| members.remove("checksum"));
    if stated.is_none_or(|stated| stated != checksum(document.clone())) {
        return Err(damage(say::wrong_checksum()));
    }
    serde_json::from_value(document).map_err(damage)
}

fn check_kind(document: &Value, kinds: &[Kind]) -> Result<(), Error> {
    let wanted = kinds[0];
    match Kind::ALL.into_iter().find(|kind| document["format"] == kind.format()) {
        Some(kind) if kinds.contains(&kind) => Ok(()),
        Some(kind) => Err(refusal(say::wrong_kind_of_file(kind.noun(), wanted.noun()), wanted.advice())),
        None => Err(refusal(say::not_a_stored_file(wanted.noun()), wanted.advice())),
    }
}

fn check_version(document: &Value) -> Result<(), Error> {
    match document["version"].as_u64() {
        Some(1..=VERSION) => Ok(()),
        Some(later) if later > VERSION => {
            Err(refusal(say::later_format(later, VERSION), say::use_later_release()))
        }
        _ => Err(damage(say::no_valid_version())),
    }
}
