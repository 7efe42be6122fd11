//! Choosing a locale's pattern, by styles or by a template of fields.

use super::pattern::{Field, Pattern};
use crate::locale::Data;

/// Styles run from 1, short, to 4, full; 0 is none.
pub fn for_styles(data: &Data, date_style: usize, time_style: usize) -> String {
    let pattern = |key, style: usize| data.value(key, style.wrapping_sub(1));
    join(data, pattern("date", date_style), pattern("time", time_style), date_style)
}

pub fn join(data: &Data, date: &str, time: &str, date_style: usize) -> String {
    if date.is_empty() || time.is_empty() {
        return [date, time].concat();
    }
    // A Mac says "at" in English's medium style too.
    let style = if date_style == 2 && data.language() == "en" { 3 } else { date_style };
    data.value("date+time", style - 1).replace("{1}", date).replace("{0}", time)
}

/// The letter that stands for all those of its kind.
fn kind(letter: u8) -> u8 {
    match letter {
        b'Y' | b'u' | b'U' | b'r' => b'y',
        b'L' => b'M',
        b'q' => b'Q',
        b'e' | b'c' => b'E',
        b'h' | b'K' | b'k' | b'j' | b'J' | b'C' => b'H',
        _ if (Field { letter, width: 1 }).is_zone() => b'v',
        _ => letter,
    }
}

struct Template<'a> {
    data: &'a Data,
    fields: Vec<Field>,
}

pub fn for_template(data: &Data, template: &str) -> String {
    let template = Template { data, fields: Pattern::parse(template).fields().collect() };
    let (mut date, mut time) = (template.part("GyQMEd"), template.part("Hms"));
    let has_date = template.fields.iter().any(|field| b"GyQMd".contains(&kind(field.letter)));
    if !has_date && !time.is_empty() && template.listed("EHms").is_some() {
        (date, time) = (String::new(), template.part("EHms"));
    }
    if let Some(fraction) = template.get(b'S') {
        let (before, after) = time.split_at(time.rfind('s').map_or(time.len(), |last| last + 1));
        let point = if before.ends_with('s') { data.value("signs", 0) } else { "" };
        time = [before, point, &spell(fraction), after].concat();
    }
    if let Some(zone) = template.get(b'v') {
        let listed = template
            .listed("Hmsv")
            .filter(|_| template.get(b'S').is_none() && (has_date || template.get(b'E').is_none()));
        time = listed.unwrap_or_else(|| [time, spell(zone)].join(" ").trim().into());
    }
    let others = template.fields.iter().filter(|field| b"wWDFg".contains(&field.letter));
    others.for_each(|&field| date = [&*date, &spell(field)].join(" ").trim().into());
    if let Some(period) = template.get(b'a').filter(|_| time.is_empty()) {
        time = spell(period);
    }
    let style = match template.get(b'M').map_or(0, |month| month.width) {
        4 => 3 + usize::from(template.get(b'E').is_some()),
        3 => 2,
        _ => 1,
    };
    join(data, &date, &time, style)
}

fn spell(field: Field) -> String {
    std::iter::repeat_n(char::from(field.letter), field.width).collect()
}

impl Template<'_> {
    fn get(&self, wanted: u8) -> Option<Field> {
        self.fields.iter().copied().find(|field| kind(field.letter) == wanted)
    }

    /// The pattern for the fields of these kinds, or if the locale has none, the fields themselves.
    fn part(&self, kinds: &str) -> String {
        self.listed(kinds).unwrap_or_else(|| {
            kinds.bytes().filter_map(|kind| self.get(kind)).map(spell).collect::<Vec<_>>().join(" ")
        })
    }

    fn listed(&self, kinds: &str) -> Option<String> {
        let has_12_hours = |letter| match letter {
            b'j' | b'J' | b'C' => self.data.value("skeleton.j", 0).contains(['a', 'B']),
            letter => matches!(letter, b'h' | b'K'),
        };
        // The key is as exact as 5: a wide weekday, 4: a wide month, or 3: neither.
        let key = |widest: usize| -> String {
            let parts = kinds.bytes().filter_map(|kind| Some((kind, self.get(kind)?)));
            parts
                .map(|(letter, field)| match (letter, field.width) {
                    (b'M', width @ 3..=4) => spell(Field { letter, width: width.min(widest) }),
                    (b'Q', width) => spell(Field { letter, width: width.clamp(3, 4) }),
                    (b'E', 4) if widest == 5 => "EEEE".into(),
                    (b'H', _) if has_12_hours(field.letter) => "h".into(),
                    _ => char::from(letter).into(),
                })
                .collect()
        };
        let listed =
            [5, 4, 3].into_iter().find_map(|widest| self.data.member("skeleton", &key(widest)))?;
        Some(self.adjust(listed))
    }

    /// Gives the pattern's fields the widths that were asked for.
    fn adjust(&self, pattern: &str) -> String {
        let adjust_run = |run: &[u8]| {
            let own = Field { letter: run[0], width: run.len() };
            let Some(wanted) = self.get(kind(own.letter)) else { return run.to_vec() };
            let field = match kind(own.letter) {
                b'H' | b'm' | b's' => own,
                b'y' | b'v' => wanted,
                b'M' | b'Q' if own.width < 3 && wanted.width >= 3 => own,
                b'M' | b'd' if wanted.width < 3 => {
                    Field { width: own.width.max(wanted.width), ..own }
                }
                b'E' | b'G' if wanted.width <= 3 => own,
                _ => Field { width: wanted.width, ..own },
            };
            spell(field).into_bytes()
        };
        let parts = pattern.split('\'').enumerate().map(|(index, part)| {
            let runs = part.as_bytes().chunk_by(|left, right| left == right);
            let bytes = if index % 2 == 0 {
                runs.flat_map(adjust_run).collect()
            } else {
                part.as_bytes().to_vec()
            };
            String::from_utf8(bytes).unwrap_or_default()
        });
        parts.collect::<Vec<_>>().join("'")
    }
}
