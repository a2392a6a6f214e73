//! What steps read and write, held in memory with its checksums.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use crate::files::{Bytes, Files};

#[derive(Clone)]
pub struct Content {
    pub bytes: Bytes,
    pub checksum: blake3::Hash,
}

/// Contents by relative path.
pub type Contents = BTreeMap<String, Content>;

/// What a step gives.
#[derive(Clone)]
pub enum Output {
    File(Content),
    Folder(Contents),
}

impl From<Bytes> for Content {
    fn from(bytes: Bytes) -> Self {
        Self { checksum: blake3::hash(&bytes), bytes }
    }
}

impl From<Bytes> for Output {
    fn from(bytes: Bytes) -> Self {
        Self::File(bytes.into())
    }
}

impl From<Files> for Output {
    fn from(files: Files) -> Self {
        Self::Folder(files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect())
    }
}

/// A check gives nothing but its success.
impl From<()> for Output {
    fn from((): ()) -> Self {
        Bytes::default().into()
    }
}

impl Output {
    /// Its files as they lie when it is put at `place`. A folder may be put at "", the top.
    pub fn at(&self, place: &str) -> Vec<(String, Content)> {
        let prefix = if place.is_empty() { String::new() } else { format!("{place}/") };
        match self {
            Self::File(content) => vec![(place.to_owned(), content.clone())],
            Self::Folder(all) => {
                all.iter().map(|(path, it)| (prefix.clone() + path, it.clone())).collect()
            }
        }
    }
}

pub fn without_checksums(contents: &Contents) -> Files {
    contents.iter().map(|(path, content)| (path.clone(), content.bytes.clone())).collect()
}

/// A checksum of any value.
pub fn checksum_of(value: &impl Hash) -> blake3::Hash {
    struct Collector(Vec<u8>);
    impl Hasher for Collector {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        fn finish(&self) -> u64 {
            unreachable!("only the bytes are read")
        }
    }
    let mut collector = Collector(Vec::new());
    value.hash(&mut collector);
    blake3::hash(&collector.0)
}
