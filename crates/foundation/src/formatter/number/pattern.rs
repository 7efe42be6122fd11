//! Number patterns, as Unicode's UTS #35 defines them.

use super::layout::Count::*;
use super::layout::Layout;
use super::layout::Symbol::*;

/// The parts of a pattern between its semicolons.
pub fn split(pattern: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    pattern.split(move |mark| {
        is_quoted ^= mark == '\'';
        mark == ';' && !is_quoted
    })
}

/// One sign's pattern, with the symbols in its affixes filled in.
#[derive(Default)]
struct Half {
    prefix: String,
    body: String,
    suffix: String,
    padding: Option<(char, usize)>,
}

impl Layout {
    pub fn apply_patterns(&mut self, positive: &str, negative: Option<&str>) {
        let mut halves = split(positive);
        let positive = self.read_half(halves.next().unwrap_or_default());
        let negative = negative.or(halves.next()).filter(|negative| !negative.is_empty());
        (self[NegativePrefix], self[NegativeSuffix]) =
            match negative.map(|negative| self.read_half(negative)) {
                Some(negative) => (negative.prefix, negative.suffix),
                None => ([&*self[Minus], &positive.prefix].concat(), positive.suffix.clone()),
            };
        if let Some((padding, position)) = positive.padding {
            let parts = [&positive.prefix, &positive.body, &positive.suffix];
            (self[Padding], self[PadPosition]) = (padding.into(), position);
            self[Width] = parts.iter().map(|part| part.chars().count()).sum();
        }
        (self[PositivePrefix], self[PositiveSuffix]) = (positive.prefix, positive.suffix);
        self.apply_body(&positive.body);
    }

    fn read_half(&mut self, pattern: &str) -> Half {
        let (mut half, mut is_quoted, mut marks) =
            (Half::default(), false, pattern.chars().peekable());
        let is_digit = |mark: &char| matches!(mark, '#' | '@' | '0'..='9' | ',' | '.');
        while let Some(mark) = marks.next() {
            let is_suffix = !half.body.is_empty();
            let affix = if is_suffix { &mut half.suffix } else { &mut half.prefix };
            match mark {
                '\'' if marks.next_if_eq(&'\'').is_none() => is_quoted = !is_quoted,
                _ if is_quoted => affix.push(mark),
                _ if is_digit(&mark) && !is_suffix => {
                    half.body.push(mark);
                    half.body.extend(std::iter::from_fn(|| marks.next_if(is_digit)));
                    if marks
                        .clone()
                        .take(2)
                        .collect::<String>()
                        .strip_prefix('E')
                        .is_some_and(|next| next == "0" || next == "+")
                    {
                        half.body.extend(std::iter::from_fn(|| {
                            marks.next_if(|&mark| "E+0".contains(mark))
                        }));
                    }
                }
                '*' => {
                    let position = 2 * usize::from(is_suffix) + usize::from(!affix.is_empty());
                    half.padding = marks.next().map(|padding| (padding, position));
                }
                '-' => affix.push_str(&self[Minus]),
                '+' => affix.push_str(&self[Plus]),
                '%' | '‰' => {
                    let (symbol, shift) = if mark == '%' { (Percent, 2) } else { (PerMill, 3) };
                    affix.push_str(&self[symbol]);
                    self.shift = shift;
                }
                '¤' => {
                    self.is_currency = true;
                    let is_code = std::iter::from_fn(|| marks.next_if_eq(&'¤')).count() > 0;
                    let symbol = &self[if is_code { InternationalCurrency } else { Currency }];
                    // A symbol's letters are kept apart from the digits.
                    let space = |is_needed| if is_needed { "\u{a0}" } else { "" };
                    let before =
                        is_suffix && affix.is_empty() && symbol.starts_with(char::is_alphabetic);
                    let after = !is_suffix
                        && marks.peek().is_some_and(is_digit)
                        && symbol.ends_with(char::is_alphabetic);
                    affix.extend([space(before), symbol, space(after)]);
                }
                _ => affix.push(mark),
            }
        }
        half
    }

    fn apply_body(&mut self, body: &str) {
        let (number, exponent) =
            body.split_once('E').map_or((body, None), |(number, rest)| (number, Some(rest)));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let required = |part: &str| part.matches(|mark: char| mark.is_ascii_digit()).count();
        self.exponent = exponent.map(|exponent| (required(exponent), exponent.starts_with('+')));
        (self[MinFraction], self[MaxFraction]) = (required(fraction), fraction.len());
        if whole.is_empty() && !fraction.is_empty() {
            self[MinFraction] = self[MinFraction].max(1);
        }
        self[MinInteger] = required(whole).max(usize::from(self[MinFraction] == 0));
        self[MaxInteger] =
            if exponent.is_some() { whole.replace('@', "").len().max(1) } else { 2_000_000_000 };
        self[AlwaysShowsDecimal] = number.ends_with('.').into();

        let groups: Vec<_> = whole.split(',').skip(1).map(str::len).collect();
        if let [.., last] = groups[..] {
            (self[UsesGrouping], self[GroupSize]) = (1, last);
        }
        if let [.., second, _] = groups[..] {
            self[SecondGroupSize] = second;
        }
        if let Some(first) = whole.find('@') {
            self.set_count(MaxSignificant, whole[first..].matches(['@', '#']).count());
            self.set_count(MinSignificant, whole.matches('@').count());
        }
        let has_increment = number.contains(|mark| matches!(mark, '1'..='9'));
        self.increment = has_increment.then(|| number.replace(['#', ',', '@'], ""));
    }

    /// A pattern for one sign that gives this layout's digits and affixes.
    pub fn to_pattern(&self, is_negative: bool) -> String {
        let generic = |affix: &str| {
            let mut text = affix.replace('\'', "''");
            let symbols = [(InternationalCurrency, "¤¤"), (Currency, "¤")]
                .into_iter()
                .filter(|_| self.is_currency);
            for (symbol, mark) in
                symbols.chain([(Minus, "-")]).filter(|(symbol, _)| !self[*symbol].is_empty())
            {
                text = text.replace(&self[symbol], mark);
            }
            text
        };
        let (last, others) = self.group_sizes().unwrap_or_default();
        let grouped = if last == others { last } else { last + others };
        let (least, most) = match self.is(UsesSignificant) {
            true => (self.places(MinSignificant), self.places(MaxSignificant)),
            false => (self.places(MinInteger), 0),
        };
        let (prefix, suffix) = self.affixes(is_negative);
        let mut text = generic(prefix);
        for place in (0..least.max(most).max(grouped + 1)).rev() {
            text.push(match place {
                _ if place < most && place >= most - least => '@',
                _ if place < least && most == 0 => '0',
                _ => '#',
            });
            text.extend((place > 0 && (place == last || place == grouped)).then_some(','));
        }
        if most == 0 && self.is(MaxFraction) {
            text.push('.');
            text.extend(
                (0..self.places(MaxFraction))
                    .map(|place| if place < self.places(MinFraction) { '0' } else { '#' }),
            );
        }
        if let Some((digits, shows_plus)) = self.exponent {
            text.extend([if shows_plus { "E+" } else { "E" }, &"0".repeat(digits)]);
        }
        text + &generic(suffix)
    }
}
