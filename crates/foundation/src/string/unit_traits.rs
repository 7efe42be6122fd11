//! What Unicode says of a code unit, looked up once and then kept in one word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// Four units of facts for each code unit. A page takes memory once its script has been met.
pub struct Memo([AtomicU64; 1 << 16]);

impl Memo {
    pub const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 1 << 16])
    }

    /// Half of a surrogate pair gets zeros.
    #[inline(always)]
    pub fn get(&self, unit: u16, look_up: fn(char) -> [u16; 4]) -> [u16; 4] {
        #[cold]
        fn fill(slot: &AtomicU64, unit: u16, look_up: fn(char) -> [u16; 4]) -> u64 {
            let facts = char::from_u32(unit.into()).map_or(0, |it| bytemuck::cast(look_up(it)));
            slot.store(facts, Relaxed);
            facts
        }

        let slot = &self.0[usize::from(unit)];
        let facts = match slot.load(Relaxed) {
            0 => fill(slot, unit, look_up),
            facts => facts,
        };
        std::array::from_fn(|index| (facts >> (16 * index)) as u16)
    }
}

/// Set in the last unit of all facts, so that they are not zero.
pub const KNOWN: u16 = 1;
const STARTS: u16 = 2;
const WHOLE: u16 = 4;
const CASED: u16 = 8;

fn flag(is_set: bool, flag: u16) -> u16 {
    if is_set { flag } else { 0 }
}

/// The only character, if it is one unit.
fn lone_unit(mut characters: impl Iterator<Item = char>) -> Option<u16> {
    characters.next().filter(|_| characters.next().is_none())?.try_into().ok()
}

/// Going up and then down joins `ß` with `ss`, and the two small sigmas. `ı` stays apart from `i`.
pub fn folded_case(character: char) -> impl Iterator<Item = char> {
    let upper = character.to_lowercase().flat_map(char::to_uppercase);
    upper.flat_map(char::to_lowercase).map(move |it| if character == 'ı' { 'ı' } else { it })
}

/// The canonical decomposition of a character that is no mark.
#[derive(Clone, Copy)]
pub struct Letter {
    pub base: u16,
    pub folded_base: u16,
    /// The mark after the base, or zero.
    pub accent: u16,
    /// There is nothing more to it.
    pub is_whole: bool,
}

impl Letter {
    /// `None` for a mark, and for a few that fold in other ways.
    #[inline(always)]
    pub fn of(unit: u16) -> Option<Self> {
        static MEMO: Memo = Memo::new();
        let [base, folded_base, accent, flags] = MEMO.get(unit, Self::look_up);
        (flags & STARTS != 0).then_some(Self {
            base,
            folded_base,
            accent,
            is_whole: flags & WHOLE != 0,
        })
    }

    fn look_up(character: char) -> [u16; 4] {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let starts = !is_combining_mark(character) && !is_combining_mark(parts[0]);
        let (true, Ok(base), Some(folded_base)) =
            (starts, parts[0].try_into(), lone_unit(folded_case(parts[0])))
        else {
            return [0, 0, 0, KNOWN];
        };
        let accent = match parts[1..] {
            [] => Some(0),
            [mark] if is_combining_mark(mark) && folded_case(mark).eq([mark]) => {
                mark.try_into().ok()
            }
            _ => None,
        };
        [base, folded_base, accent.unwrap_or(0), KNOWN | STARTS | flag(accent.is_some(), WHOLE)]
    }
}

/// A character whose other cases are each one unit, wherever it stands.
#[derive(Clone, Copy)]
pub struct Cases {
    pub upper: u16,
    pub lower: u16,
    pub is_cased: bool,
}

impl Cases {
    #[inline(always)]
    pub fn of(unit: u16) -> Option<Self> {
        static MEMO: Memo = Memo::new();
        let [upper, lower, _, flags] = MEMO.get(unit, Self::look_up);
        (flags & WHOLE != 0).then_some(Self { upper, lower, is_cased: flags & CASED != 0 })
    }

    fn look_up(character: char) -> [u16; 4] {
        let cased = flag(character.is_lowercase() || character.is_uppercase(), CASED);
        match (lone_unit(character.to_uppercase()), lone_unit(character.to_lowercase())) {
            // A sigma is lowered in another way at the end of a word.
            (Some(upper), Some(lower)) if character != 'Σ' => {
                [upper, lower, 0, KNOWN | WHOLE | cased]
            }
            _ => [0, 0, 0, KNOWN],
        }
    }
}
