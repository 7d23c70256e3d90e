//! The entries of a plist, through serde: in order, with repeated names and faulty entries kept.

use super::tokens::Syntax;
use crate::grid::Cell;
use crate::pattern::{Limits, coordinates, limits};
use crate::problem::quoted;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

pub struct Entry {
    pub name: String,
    pub credit: Option<String>,
    pub cells: Vec<Cell>,
    pub faults: Vec<Fault>,
}

pub enum Fault {
    NoName,
    NameTwice,
    NotAnArray,
    NotText { item: usize },
    NotACell { item: usize, text: String, hint: &'static str },
}

pub enum Encoded<'a> {
    Binary(&'a [u8]),
    Text(Syntax, &'a [u8]),
}

pub fn read(encoded: Encoded<'_>, limits: Limits) -> Result<Vec<Entry>, plist::Error> {
    if limits == Limits::SAVER { read_as::<true>(encoded) } else { read_as::<false>(encoded) }
}

fn read_as<const FOR_SAVER: bool>(encoded: Encoded<'_>) -> Result<Vec<Entry>, plist::Error> {
    let document: Document<FOR_SAVER> = match encoded {
        Encoded::Binary(bytes) => plist::from_bytes(bytes),
        Encoded::Text(Syntax::Xml, bytes) => plist::from_reader_xml(bytes),
        Encoded::Text(Syntax::OpenStep, bytes) => plist::from_reader_ascii(bytes),
    }?;
    Ok(document.0)
}

/// The `plist` crate reads into a type and takes no seed, so the type must say which limits hold.
struct Document<const FOR_SAVER: bool>(Vec<Entry>);

impl<'de, const FOR_SAVER: bool> Deserialize<'de> for Document<FOR_SAVER> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let limits = if FOR_SAVER { Limits::SAVER } else { Limits::COMMANDS };
        let mut tally = Tally { limits, bytes: 0, faults: 0 };
        match (Reader { tally: &mut tally, depth: 0 }).deserialize(deserializer)? {
            Value::Entries(entries) => Ok(Self(entries)),
            _ => Err(de::Error::custom("this plist is not a dictionary")),
        }
    }
}

/// What has been read so far. A binary plist may refer to one object many times, so the size of
/// the file bounds nothing.
struct Tally {
    limits: Limits,
    bytes: usize,
    faults: usize,
}

/// A value, of which only as much is kept as a pattern file can use at its depth.
enum Value {
    Entries(Vec<Entry>),
    Cells(Vec<Cell>, Vec<Fault>),
    Text(String),
    Number(i128),
    Other,
}

struct Reader<'a> {
    tally: &'a mut Tally,
    depth: usize,
}

impl Reader<'_> {
    fn inner(&mut self) -> Reader<'_> {
        Reader { tally: self.tally, depth: self.depth + 1 }
    }

    fn spend<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        self.tally.bytes += bytes;
        if self.tally.bytes > self.tally.limits.file_bytes {
            Err(E::custom(format!("unpacked, {}", self.tally.limits.too_large())))
        } else if self.depth > limits::PLIST_DEPTH {
            Err(E::custom(limits::TOO_DEEP))
        } else {
            Ok(())
        }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<Value, D::Error> {
        // What the tersest text form spends on a value: two quotation marks and a comma.
        self.spend(3)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a plist value")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(self.inner())? {
            let (cells, faults) = match map.next_value_seed(self.inner())? {
                Value::Cells(cells, faults) => (cells, faults),
                _ => (Vec::new(), vec![Fault::NotAnArray]),
            };
            let name = match key {
                Value::Text(name) => name,
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            };
            if self.depth == 0 {
                // An entry takes far more memory than the few bytes that can spell it.
                self.spend(32)?;
                entries.push(Entry { name, credit: None, cells, faults });
                if entries.len() > self.tally.limits.patterns {
                    return Err(de::Error::custom(self.tally.limits.too_many_patterns()));
                }
            }
        }
        Ok(Value::Entries(entries))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Value, A::Error> {
        let (mut cells, mut faults) = (Vec::new(), Vec::new());
        for item in 0.. {
            let fault = match items.next_element_seed(self.inner())? {
                None => break,
                Some(Value::Text(text)) => match coordinates::parse(&text) {
                    Ok(cell) => {
                        cells.push(cell);
                        continue;
                    }
                    Err(hint) => Fault::NotACell { item, text: quoted(&text), hint },
                },
                Some(_) => Fault::NotText { item },
            };
            if faults.is_empty() || self.tally.faults < limits::PROBLEMS {
                self.tally.faults += 1;
                faults.push(fault);
            }
        }
        Ok(Value::Cells(cells, faults))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.visit_string(text.to_owned())
    }

    fn visit_string<E: de::Error>(mut self, text: String) -> Result<Value, E> {
        self.spend(text.len()).map(|()| Value::Text(text))
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<Value, E> {
        self.spend(bytes.len()).map(|()| Value::Other)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Value, E> {
        Ok(Value::Other)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Value, E> {
        Ok(Value::Other)
    }
}
