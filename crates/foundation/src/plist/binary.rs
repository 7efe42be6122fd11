//! The binary form: objects, a table of their offsets, and a trailer. Numbers are big-endian.
//!
//! Each object starts with a byte whose high half is its kind and whose low half is its size.

use std::collections::HashMap;

use super::node::{MAX_DEPTH, Mutability, Node};
use super::{TOO_DEEP, Uid, key_text, unwritable, writable};
use crate::date::NSDate;
use crate::prelude::*;
use crate::string::Chars;
use crate::value::{NSNumber, Scalar};

pub const MAGIC: &[u8] = b"bplist00";
const TRAILER_LENGTH: usize = 32;

const FALSE: u8 = 0x08;
const TRUE: u8 = 0x09;
const INTEGER: u8 = 0x10;
const FLOAT: u8 = 0x22;
const DOUBLE: u8 = 0x23;
const DATE: u8 = 0x33;
const DATA: u8 = 0x40;
const ASCII: u8 = 0x50;
const UTF16: u8 = 0x60;
const UID: u8 = 0x80;
const ARRAY: u8 = 0xa0;
const DICTIONARY: u8 = 0xd0;
/// In place of a size: an integer follows with it.
const LONG_SIZE: u8 = 0xf;

/// A file may refer to one container many times. Each time makes a new one, and the bytes of the
/// file that are read in all may be this many times its length, and `SPARE_WORK` more.
const MAX_EXPANSION: usize = 16;
const SPARE_WORK: usize = 1 << 20;

const DAMAGED: &str = "The binary property list is damaged";

type Parsed<T = Owned<Object>> = Result<T, &'static str>;

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |high, &low| high << 8 | u64::from(low))
}

fn take<'a>(bytes: &mut &'a [u8], count: usize, size: usize) -> Parsed<&'a [u8]> {
    count.checked_mul(size).and_then(|length| bytes.split_off(..length)).ok_or(DAMAGED)
}

struct Reader<'a> {
    /// Up to the table.
    objects: &'a [u8],
    table: &'a [u8],
    offset_size: usize,
    reference_size: usize,
    /// By index, those already read that cannot change.
    leaves: Vec<Option<Owned<Object>>>,
    work_left: usize,
}

pub fn read(bytes: &[u8], mutability: Mutability) -> Parsed {
    let (body, trailer) = bytes.split_last_chunk::<TRAILER_LENGTH>().ok_or(DAMAGED)?;
    let [offset_size, reference_size] = [trailer[6], trailer[7]].map(usize::from);
    let [count, top, table_start] =
        [8, 16, 24].map(|start| number(&trailer[start..][..8]) as usize);
    if !(1..=8).contains(&offset_size) || !(1..=8).contains(&reference_size) {
        return Err(DAMAGED);
    }
    let (objects, mut table) = body.split_at_checked(table_start).ok_or(DAMAGED)?;
    let table = take(&mut table, count, offset_size)?;
    let work_left = bytes.len() * MAX_EXPANSION + SPARE_WORK;
    Reader { objects, table, offset_size, reference_size, leaves: vec![None; count], work_left }
        .object(top, mutability, 0)
}

impl<'a> Reader<'a> {
    fn object(&mut self, index: usize, mutability: Mutability, depth: usize) -> Parsed {
        if let Some(leaf) =
            self.leaves.get(index).ok_or(DAMAGED)?.as_ref().filter(|_| !mutability.leaves)
        {
            return Ok(leaf.clone());
        }
        let offset = number(&self.table[index * self.offset_size..][..self.offset_size]) as usize;
        let (&marker, rest) = self
            .objects
            .get(offset..)
            .and_then(<[u8]>::split_first)
            .filter(|_| offset >= MAGIC.len())
            .ok_or(DAMAGED)?;
        match marker & 0xf0 {
            ARRAY | DICTIONARY if depth == MAX_DEPTH => Err(TOO_DEEP),
            ARRAY => {
                let references = self.items(marker, rest, self.reference_size)?;
                Ok(mutability
                    .array(self.objects_at(references, mutability, depth + 1)?.into_iter()))
            }
            DICTIONARY => {
                let references = self.items(marker, rest, 2 * self.reference_size)?;
                let (keys, values) = references.split_at(references.len() / 2);
                let keys = self.objects_at(keys, Mutability::default(), depth + 1)?;
                if !keys.iter().all(|key| matches!(Node::of(key), Node::String(_))) {
                    return Err(DAMAGED);
                }
                Ok(mutability.dictionary(keys.into_iter().zip(self.objects_at(
                    values,
                    mutability,
                    depth + 1,
                )?)))
            }
            _ => {
                let leaf = self.leaf(marker, rest, mutability)?;
                self.leaves[index] = (!mutability.leaves).then(|| leaf.clone());
                Ok(leaf)
            }
        }
    }

    fn objects_at(
        &mut self,
        references: &[u8],
        mutability: Mutability,
        depth: usize,
    ) -> Parsed<Vec<Owned<Object>>> {
        let mut objects = Vec::with_capacity(references.len() / self.reference_size);
        for reference in references.chunks(self.reference_size) {
            objects.push(self.object(number(reference) as usize, mutability, depth)?);
        }
        Ok(objects)
    }

    /// The bytes of as many items as the marker says.
    fn items(&mut self, marker: u8, mut rest: &'a [u8], size: usize) -> Parsed<&'a [u8]> {
        let count = match marker & 0xf {
            LONG_SIZE => match take(&mut rest, 1, 1)?[0] {
                marker @ INTEGER..=0x13 => {
                    number(take(&mut rest, 1, 1 << (marker & 0xf))?) as usize
                }
                _ => return Err(DAMAGED),
            },
            count => count.into(),
        };
        let items = take(&mut rest, count, size)?;
        self.work_left = self
            .work_left
            .checked_sub(items.len())
            .ok_or("The binary property list repeats its objects too often")?;
        Ok(items)
    }

    #[inline(never)]
    fn leaf(&mut self, marker: u8, mut rest: &'a [u8], mutability: Mutability) -> Parsed {
        let mut fixed = |size: u8| take(&mut rest, 1, size.into()).map(number);
        Ok(match (marker, marker & 0xf0) {
            (FALSE | TRUE, _) => NSNumber::from_bool(marker == TRUE).into_type(),
            (INTEGER..=0x13, _) => {
                NSNumber::from_i64(fixed(1 << (marker & 0xf))? as i64).into_type()
            }
            (0x14, _) => {
                let value = i128::from(fixed(8)?) << 64 | i128::from(fixed(8)?);
                NSNumber::from_i128(value).ok_or("An integer does not fit in 64 bits")?.into_type()
            }
            (FLOAT, _) => NSNumber::from_f32(f32::from_bits(fixed(4)? as u32)).into_type(),
            (DOUBLE, _) => NSNumber::from_f64(f64::from_bits(fixed(8)?)).into_type(),
            (DATE, _) => NSDate::from_reference_seconds(f64::from_bits(fixed(8)?)).into_type(),
            (UID..=0x87, _) => {
                Uid::new(fixed(marker - UID + 1)?.try_into().map_err(|_| DAMAGED)?).into_type()
            }
            (_, DATA) => mutability.data(self.items(marker, rest, 1)?.to_vec()),
            (_, ASCII) => match self.items(marker, rest, 1)? {
                text if text.is_ascii() => mutability.string(Chars::Ascii(text)),
                text => mutability
                    .string(Chars::Wide(&text.iter().map(|&byte| byte.into()).collect::<Vec<_>>())),
            },
            (_, UTF16) => {
                let units: Vec<_> = self
                    .items(marker, rest, 2)?
                    .chunks(2)
                    .map(|unit| number(unit) as u16)
                    .collect();
                mutability.string(Chars::Wide(&units))
            }
            _ => return Err(DAMAGED),
        })
    }
}

/// The fewest bytes, of 1, 2, 4 and 8, that hold the value.
fn size_for(value: u64) -> usize {
    (8 - value.leading_zeros() as usize / 8).next_power_of_two()
}

fn put(output: &mut Vec<u8>, value: u64, size: usize) {
    output.extend_from_slice(&value.to_be_bytes()[8 - size..]);
}

fn put_marked(output: &mut Vec<u8>, marker: u8, value: u64, size: usize) {
    output.push(marker);
    put(output, value, size);
}

fn put_integer(output: &mut Vec<u8>, value: u64) {
    put_marked(output, INTEGER | size_for(value).ilog2() as u8, value, size_for(value));
}

fn put_header(output: &mut Vec<u8>, kind: u8, count: usize) {
    output.push(kind | count.min(LONG_SIZE.into()) as u8);
    if count >= LONG_SIZE.into() {
        put_integer(output, count as u64);
    }
}

fn put_leaf(output: &mut Vec<u8>, node: Node) -> Option<()> {
    match node {
        Node::String(string) => {
            let contents = string.contents();
            let chars = contents.chars();
            let ascii = chars.narrowed();
            put_header(output, if ascii.is_some() { ASCII } else { UTF16 }, chars.len());
            match ascii {
                Some(bytes) => output.extend_from_slice(&bytes),
                None => output.extend(chars.units().flat_map(u16::to_be_bytes)),
            }
        }
        Node::Number(number) => match number.scalar() {
            Scalar::Bool(value) => output.push(if value { TRUE } else { FALSE }),
            Scalar::Signed(value) => put_integer(output, value as u64),
            Scalar::Unsigned(value) => {
                put_marked(output, INTEGER | 4, 0, 8);
                put(output, value, 8);
            }
            Scalar::Float(value) if number.type_code() == b'f' => {
                put_marked(output, FLOAT, (value as f32).to_bits().into(), 4)
            }
            Scalar::Float(value) => put_marked(output, DOUBLE, value.to_bits(), 8),
        },
        Node::Date(date) => put_marked(output, DATE, date.reference_seconds().to_bits(), 8),
        Node::Data(data) => {
            put_header(output, DATA, data.as_slice().len());
            output.extend_from_slice(data.as_slice());
        }
        Node::Uid(uid) => put_marked(
            output,
            UID | (size_for(uid.into()) as u8 - 1),
            uid.into(),
            size_for(uid.into()),
        ),
        _ => return None,
    }
    Some(())
}

/// Gives objects their indices, a container before its contents, and equal leaves the same one.
#[derive(Default)]
struct Flattener {
    /// Each object's bytes, and the indices that follow them. A leaf's bytes are in `leaves` at first.
    objects: Vec<(Vec<u8>, Vec<usize>)>,
    leaves: HashMap<Vec<u8>, usize, foldhash::fast::RandomState>,
    scratch: Vec<u8>,
}

impl Flattener {
    fn add(&mut self, object: &Object, depth: usize) -> Result<usize, String> {
        let (index, mut header) = (self.objects.len(), Vec::new());
        let contents = match writable(object, depth)? {
            Node::Array(array) => {
                let elements = array.objects();
                put_header(&mut header, ARRAY, elements.len());
                elements
            }
            Node::Dictionary(dictionary) => {
                let (mut keys, values): (Vec<_>, Vec<_>) =
                    dictionary.to_pairs().into_iter().unzip();
                keys.iter().try_for_each(|key| key_text(key).map(drop))?;
                put_header(&mut header, DICTIONARY, keys.len());
                keys.extend(values);
                keys.into()
            }
            leaf => {
                self.scratch.clear();
                put_leaf(&mut self.scratch, leaf).ok_or_else(|| unwritable(object))?;
                return Ok(self.leaves.get(&self.scratch).copied().unwrap_or_else(|| {
                    self.leaves.insert(self.scratch.clone(), index);
                    self.objects.push(Default::default());
                    index
                }));
            }
        };
        self.objects.push((header, Vec::with_capacity(contents.len())));
        for object in contents.iter() {
            let reference = self.add(object, depth + 1)?;
            self.objects[index].1.push(reference);
        }
        Ok(index)
    }
}

pub fn write(object: &Object) -> Result<Vec<u8>, String> {
    let mut flattener = Flattener::default();
    flattener.add(object, 0)?;
    let Flattener { mut objects, leaves, .. } = flattener;
    leaves.into_iter().for_each(|(bytes, index)| objects[index].0 = bytes);

    let (mut output, mut offsets) = (MAGIC.to_vec(), Vec::with_capacity(objects.len()));
    let reference_size = size_for(objects.len() as u64);
    for (bytes, references) in &objects {
        offsets.push(output.len() as u64);
        output.extend_from_slice(bytes);
        references.iter().for_each(|&index| put(&mut output, index as u64, reference_size));
    }
    let table_start = output.len() as u64;
    let offset_size = size_for(table_start);
    offsets.into_iter().for_each(|offset| put(&mut output, offset, offset_size));
    for word in [(offset_size << 8 | reference_size) as u64, objects.len() as u64, 0, table_start] {
        put(&mut output, word, 8);
    }
    Ok(output)
}
