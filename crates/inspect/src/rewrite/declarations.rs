//! Spelling types in plain C, so that every field lands where Objective-C put it.
//!
//! Attributes and pragmas leave no trace in debug information but their effect. So each field is
//! placed as C would place it, and where that gives another offset, the struct is padded or packed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Arch;
use crate::target::Shape;
use crate::types::{Kind, Member, Record, Type};

/// A type as C can spell it.
#[derive(Clone)]
pub struct Lowered {
    pub value: Arc<Type>,
    pub alignment: usize,
}

/// The typedefs and structs that have been needed so far.
pub struct Declarations {
    arch: Arch,
    lines: Vec<String>,
    /// By keyword and name. Two files may give one name to different types.
    named: HashMap<String, String>,
    /// By address, with the original, which keeps that address taken.
    lowered: HashMap<*const Type, (Arc<Type>, Lowered)>,
}

impl Declarations {
    pub fn new(arch: Arch) -> Self {
        Self { arch, lines: Vec::new(), named: HashMap::new(), lowered: HashMap::new() }
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn assume(&mut self, original: &Arc<Type>, lowered: Lowered) {
        self.lowered.insert(Arc::as_ptr(original), (original.clone(), lowered));
    }

    /// The braces of a struct or union of `size` bytes, and its alignment.
    pub fn body(
        &mut self,
        members: &[Member],
        is_union: bool,
        size: usize,
        shows_offsets: bool,
    ) -> (String, usize) {
        let arch = self.arch;
        let lowered: Vec<_> = members.iter().map(|member| self.lower(&member.value)).collect();
        let is_packed = members.iter().zip(&lowered).any(|(member, lowered)| {
            let start = arch.place(member.first_bit, Shape::of(member, lowered.alignment)).start;
            start != member.first_bit || !size.is_multiple_of(lowered.alignment)
        });

        let mut lines = Vec::new();
        let (mut end, mut alignment) = (0, 1);
        for (member, lowered) in members.iter().zip(lowered) {
            let shape = Shape::of(member, if is_packed { 1 } else { lowered.alignment });
            let is_bit_field = member.bit_width.is_some();
            let start = if is_packed && is_bit_field { end } else { arch.place(end, shape).start };
            if !is_union && start < member.first_bit {
                lines.extend(padding(end, member.first_bit));
            }

            let (written, original) =
                (Member { value: lowered.value, ..member.clone() }, member.value.declare(""));
            let offset = match member.bit_width {
                Some(_) => format!("{}, bit {}", member.first_bit / 8, member.first_bit % 8),
                None => (member.first_bit / 8).to_string(),
            };
            let is_changed = written.value.declare("") != original && !original.contains('…');
            let remarks = [shows_offsets.then_some(offset), is_changed.then_some(original)];
            let remark = remarks.into_iter().flatten().collect::<Vec<_>>().join(": ");
            lines.push((written.declaration() + ";", remark));

            end = end.max(member.bits().end);
            if !(is_bit_field && arch == Arch::Armv7) {
                alignment = alignment.max(shape.alignment);
            }
        }
        if end.div_ceil(8).next_multiple_of(alignment) < size {
            lines.extend(padding(if is_union { 0 } else { end.next_multiple_of(8) }, size * 8));
        }
        (braced(&lines) + if is_packed { " __attribute__((packed))" } else { "" }, alignment)
    }

    fn lower(&mut self, original: &Arc<Type>) -> Lowered {
        if let Some((_, known)) = self.lowered.get(&Arc::as_ptr(original)) {
            return known.clone();
        }
        let lowered = self.convert(original);
        self.assume(original, lowered.clone());
        lowered
    }

    fn convert(&mut self, original: &Arc<Type>) -> Lowered {
        let Type { name, size, kind } = &**original;
        let (size, natural) = (*size, self.arch.alignment(*size));
        let spelled = |text: &str, alignment| Lowered {
            value: Type::new(text, size, Kind::Scalar),
            alignment,
        };
        let derived = |kind, alignment| Lowered { value: Type::new("", size, kind), alignment };
        match kind {
            Kind::Scalar => spelled(self.scalar(name, size), natural),
            Kind::Object => spelled(
                &self.declare("", name, |name| format!("typedef struct objc_object {name};")),
                1,
            ),
            Kind::Enum(inner) if inner.size == size => self.lower(inner),
            Kind::Enum(_) => spelled(unsigned(size), natural),
            Kind::Typedef(_) if name == "__builtin_va_list" => spelled(name, self.arch.word()),
            Kind::Typedef(inner) => {
                let Lowered { value, alignment } = self.lower(inner);
                if identifier(name) != *name || name == "bool" {
                    return Lowered { value, alignment };
                }
                let name =
                    self.declare("", name, |name| format!("typedef {};", value.declare(name)));
                spelled(&name, alignment)
            }
            Kind::Qualified("_Atomic", _) => bytes(size),
            Kind::Qualified(qualifier, inner) => {
                let Lowered { value, alignment } = self.lower(inner);
                derived(Kind::Qualified(qualifier, value), alignment)
            }
            Kind::Pointer(mark, inner) => {
                let is_unspeakable = *mark == "^" || matches!(inner.kind, Kind::Opaque);
                let inner = if is_unspeakable {
                    Type::new("void", 0, Kind::Scalar)
                } else {
                    self.lower(inner).value
                };
                derived(Kind::Pointer("*", inner), natural)
            }
            Kind::Array(count, element) => {
                let Lowered { value, alignment } = self.lower(element);
                derived(Kind::Array(*count, value), alignment)
            }
            Kind::Function { result, parameters, is_variadic } => {
                let parameters = parameters.iter().map(|value| self.lower(value).value).collect();
                let result = self.lower(result).value;
                let is_array = matches!(result.kind, Kind::Array(..));
                let result = if is_array { Type::new("void", 0, Kind::Scalar) } else { result };
                derived(Kind::Function { result, parameters, is_variadic: *is_variadic }, 1)
            }
            Kind::Record(record) => {
                let (text, alignment) = self.record(name, size, record);
                spelled(&text, alignment)
            }
            Kind::Opaque => bytes(size),
        }
    }

    fn record(&mut self, tag: &str, size: usize, record: &Record) -> (String, usize) {
        let keyword = record.keyword();
        let Some(members) = &record.members else {
            let line = format!("{keyword} {tag};");
            if !tag.starts_with("objc_") && self.named.insert(line.clone(), String::new()).is_none()
            {
                self.lines.push(line);
            }
            return (format!("{keyword} {tag}"), 1);
        };
        let (body, alignment) = self.body(members, record.is_union, size, false);
        if tag.is_empty() {
            return (format!("{keyword} {body}"), alignment);
        }
        let tag = self.declare("tag", tag, |tag| format!("{keyword} {tag} {body};"));
        (format!("{keyword} {tag}"), alignment)
    }

    fn scalar<'a>(&mut self, name: &'a str, size: usize) -> &'a str {
        match name {
            "_Bool" | "bool" => {
                self.declare("header", "stdbool", |_| "#include <stdbool.h>".into());
                "bool"
            }
            "wchar_t" | "char8_t" | "char16_t" | "char32_t" => unsigned(size),
            _ if name.contains("_BitInt") => unsigned(size),
            _ => name,
        }
    }

    /// Adds a declaration unless it is there, and gives the name that it has.
    fn declare(&mut self, namespace: &str, name: &str, line: impl Fn(&str) -> String) -> String {
        let mut name = identifier(name);
        loop {
            let (key, line) = (format!("{namespace} {name}"), line(&name));
            match self.named.get(&key) {
                Some(known) if *known == line => return name,
                Some(_) => name.push('_'),
                None => {
                    self.named.insert(key, line.clone());
                    self.lines.push(line);
                    return name;
                }
            }
        }
    }
}

/// The name, with an underscore for each character that C does not allow in one.
pub fn identifier(name: &str) -> String {
    let is_allowed = |character: char| {
        character.is_ascii_alphanumeric()
            || character == '$'
            || !(character.is_ascii() || character.is_control())
    };
    let start = if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    start.to_owned() + &name.replace(|character| !is_allowed(character), "_")
}

fn unsigned(size: usize) -> &'static str {
    match size {
        1 => "unsigned char",
        2 => "unsigned short",
        4 => "unsigned int",
        8 => "unsigned long long",
        _ => "unsigned __int128",
    }
}

fn bytes(size: usize) -> Lowered {
    let byte = Type::new(unsigned(1), 1, Kind::Scalar);
    Lowered { value: Type::new("", size, Kind::Array(size, byte)), alignment: 1 }
}

/// Fields that fill the bits from `start` to `end`.
fn padding(start: usize, end: usize) -> impl Iterator<Item = (String, String)> {
    let first = start.next_multiple_of(8).min(end);
    let last = (end / 8 * 8).max(first);
    let bits = |count: usize| (count > 0).then(|| format!("unsigned char : {count};"));
    let whole =
        (last > first).then(|| format!("char _padding_at_{}[{}];", first / 8, (last - first) / 8));
    [bits(first - start), whole, bits(end - last)]
        .into_iter()
        .flatten()
        .map(|line| (line, String::new()))
}

/// Indents the fields, and lines up the remarks after them.
fn braced(fields: &[(String, String)]) -> String {
    let width = |code: &str| bytemap::width(code.rsplit('\n').next().unwrap_or_default());
    let column = fields.iter().map(|(code, _)| width(code)).fold(0, usize::max);
    let lines = fields.iter().map(|(code, remark)| {
        let gap = " ".repeat(column - width(code));
        let remark = if remark.is_empty() { String::new() } else { format!("{gap} // {remark}") };
        format!("    {}{remark}\n", code.replace('\n', "\n    "))
    });
    format!("{{\n{}}}", lines.collect::<String>())
}
