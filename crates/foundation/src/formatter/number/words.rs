//! Numbers in English words, and the marks of ordinals.

use super::digits::Digits;
use crate::locale::Data;

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(&str, u64); 6] = [
    ("quadrillion", 10_u64.pow(15)),
    ("trillion", 10_u64.pow(12)),
    ("billion", 10_u64.pow(9)),
    ("million", 10_u64.pow(6)),
    ("thousand", 1000),
    ("hundred", 100),
];
const LIMIT: u64 = 10_u64.pow(18);

fn spell_whole(value: u64) -> String {
    let (head, mark, rest) = match SCALES.iter().find(|(_, scale)| value >= *scale) {
        Some((name, scale)) => {
            (format!("{} {name}", spell_whole(value / scale)), ' ', value % scale)
        }
        None if value >= 20 => (TENS[value as usize / 10 - 2].into(), '-', value % 10),
        None => return SMALL[value as usize].into(),
    };
    if rest == 0 { head } else { format!("{head}{mark}{}", spell_whole(rest)) }
}

/// `None` from a quintillion up.
pub fn spell(number: &Digits) -> Option<String> {
    let sign = if number.is_negative && !number.is_zero() { "minus " } else { "" };
    let mut text = [sign, &spell_whole(number.whole().filter(|&whole| whole < LIMIT)?)].concat();
    for place in 1..=number.fraction_places() {
        text.extend([
            if place == 1 { " point " } else { " " },
            SMALL[usize::from(number.at(-place))],
        ]);
    }
    Some(text)
}

/// Reads only what `spell` would write, whatever its case, spaces and hyphens.
pub fn read(text: &str) -> Option<Digits> {
    let words_of = |text: &str| -> Vec<String> {
        text.split([' ', '-'])
            .filter(|word| !word.is_empty())
            .map(str::to_ascii_lowercase)
            .collect()
    };
    let (words, position) =
        (words_of(text), |list: &[&str], word: &str| list.iter().position(|own| *own == word));
    let is_negative = words.first()? == "minus";
    let mut parts = words[usize::from(is_negative)..].splitn(2, |word| word == "point");
    let (whole, mut total, mut group) = (parts.next()?, 0_u64, 0_u64);
    for word in whole {
        match SCALES.iter().find(|(name, _)| name == word) {
            Some((_, 100)) => group = group.checked_mul(100)?,
            Some((_, scale)) => {
                (total, group) = (total.checked_add(group.checked_mul(*scale)?)?, 0)
            }
            None => {
                group = group.checked_add(
                    position(&SMALL, word).or_else(|| Some(position(&TENS, word)? * 10 + 20))?
                        as u64,
                )?
            }
        }
    }
    let total = total
        .checked_add(group)
        .filter(|&total| total < LIMIT && words_of(&spell_whole(total)) == whole)?;
    let mut number = Digits::parse(itoa::Buffer::new().format(total));
    for word in parts.next().unwrap_or_default() {
        number.push(position(&SMALL[..10], word)? as u8, true);
    }
    number.is_negative = is_negative;
    Some(number)
}

/// What goes before and after the digits of an ordinal.
pub fn ordinal_marks(data: &Data, number: &Digits) -> (&'static str, &'static str) {
    match (data.language(), number.at(1), number.at(0)) {
        ("en", 1, _) | ("en", _, 0 | 4..) => ("", "th"),
        ("en", _, last) => ("", ["st", "nd", "rd"][usize::from(last) - 1]),
        _ => data
            .value("ordinals", usize::from(number.whole() != Some(1)))
            .split_once('#')
            .unwrap_or_default(),
    }
}
