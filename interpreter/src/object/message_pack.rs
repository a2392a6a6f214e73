//! As much of MessagePack as a code object's metadata uses.

pub enum Node<'file> {
    /// Booleans are 0 and 1. No field that we read is negative.
    Number(u64),
    Text(&'file str),
    List(Vec<Node<'file>>),
    /// Keys and values, in turn.
    Map(Vec<Node<'file>>),
}

impl<'file> Node<'file> {
    /// Takes one node off the front of `bytes`.
    pub fn parse(bytes: &mut &'file [u8]) -> Option<Self> {
        let tag = *bytes.split_off_first()?;
        Some(match tag {
            0x00..=0x7f | 0xe0..=0xff => Self::Number(tag as i8 as u64),
            0xc0 | 0xc2 | 0xc3 => Self::Number((tag == 0xc3).into()),
            0xcc..=0xd3 => Self::Number(big_endian(bytes, 1 << (tag & 3))? as u64),
            0xa0..=0xbf => text((tag & 31).into(), bytes)?,
            0xd9..=0xdb => text(big_endian(bytes, 1 << (tag - 0xd9))?, bytes)?,
            0x90..=0x9f => Self::List(nodes((tag & 15).into(), bytes)?),
            0xdc | 0xdd => Self::List(nodes(big_endian(bytes, 2 << (tag & 1))?, bytes)?),
            0x80..=0x8f => Self::Map(nodes(2 * usize::from(tag & 15), bytes)?),
            0xde | 0xdf => Self::Map(nodes(2 * big_endian(bytes, 2 << (tag & 1))?, bytes)?),
            _ => return None,
        })
    }

    fn field(&self, key: &str) -> Option<&Self> {
        let Self::Map(nodes) = self else { return None };
        let pair = nodes.chunks(2).find(|pair| matches!(pair[0], Self::Text(it) if it == key))?;
        Some(&pair[1])
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        if let Self::Number(number) = self.field(key)? { Some(*number as usize) } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&'file str> {
        if let Self::Text(text) = self.field(key)? { Some(text) } else { None }
    }

    /// A missing list is empty.
    pub fn list(&self, key: &str) -> &[Self] {
        if let Some(Self::List(nodes)) = self.field(key) { nodes } else { &[] }
    }
}

fn big_endian(bytes: &mut &[u8], size: usize) -> Option<usize> {
    Some(bytes.split_off(..size)?.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

fn text<'file>(size: usize, bytes: &mut &'file [u8]) -> Option<Node<'file>> {
    str::from_utf8(bytes.split_off(..size)?).ok().map(Node::Text)
}

fn nodes<'file>(count: usize, bytes: &mut &'file [u8]) -> Option<Vec<Node<'file>>> {
    (0..count).map(|_| Node::parse(bytes)).collect()
}
