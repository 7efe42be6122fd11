//! Declarations of the methods that an expression may send. Debug information has only those that
//! the program defines, and a send needs its method's types.

use runtime::abi::encoding::{self, Kind, Type};
use runtime::{Class, Method, registry};
use rustc_hash::FxHashSet;

use super::types;
use super::value::Inspector;
use crate::is_users;

impl Inspector {
    /// The words are those of the expression, and the addresses that its variables hold. Where
    /// classes disagree on a selector, the ones that it mentions win, and then the user's.
    pub fn declarations(&self, words: &[&str]) -> String {
        let mentioned = words.iter().filter_map(|word| match word.parse() {
            Ok(address) => self.object(address).ok().map(|object| object.class().realized()),
            Err(_) => registry::find_class(word.as_bytes()).map(Class::meta),
        });
        let mut classes: Vec<_> = mentioned.flat_map(Class::lineage).collect();
        let mut others = registry::lock().classes();
        others.sort_by_key(|&class| (!is_users(class), class.name().bytes()));
        classes.extend(others.into_iter().flat_map(|class| [class, class.meta()]));

        let registry = registry::lock();
        let is_sent = |method: &&Method| {
            method
                .selector()
                .name()
                .to_str()
                .split_terminator(':')
                .all(|part| words.contains(&part))
        };
        let (mut seen, mut structs) = (FxHashSet::default(), Vec::new());
        let methods = classes.into_iter().flat_map(|class| registry.methods(class)).filter(is_sent);
        let lines = methods.filter(|method| seen.insert(method.selector()));
        let lines: String = lines.filter_map(|method| declare(method, &mut structs)).collect();
        let structs = structs
            .iter()
            .enumerate()
            .map(|(index, body)| format!("struct isakit_{index} {{{body}}};\n"));
        format!("{}@interface isakit_methods\n{lines}@end\n", structs.collect::<String>())
    }
}

/// An encoding does not say whether a method is variadic, and it does no harm to suppose so.
fn declare(method: &Method, structs: &mut Vec<String>) -> Option<String> {
    let signature = encoding::signature(method.types?.bytes()).ok()?;
    let mut text = format!("({})", spell(signature.first()?, structs)?);
    let name = method.selector().name().to_str();
    if name.contains(':') {
        for (index, part) in name.split_terminator(':').enumerate() {
            text += &format!(" {part}:({})a{index}", spell(signature.get(index + 3)?, structs)?);
        }
        text += ", ...";
    } else {
        text += &name;
    }
    Some(format!("- {text};\n+ {text};\n"))
}

fn spell(found: &Type, structs: &mut Vec<String>) -> Option<String> {
    let Kind::Struct(fields) = &found.kind else { return types::simple(found).map(Into::into) };
    let mut body = String::new();
    for (index, field) in fields.iter().enumerate() {
        body += &format!("{} _{index};", spell(&field.value, structs)?);
    }
    let index = structs.iter().position(|known| *known == body).unwrap_or_else(|| {
        structs.push(body);
        structs.len() - 1
    });
    Some(format!("struct isakit_{index}"))
}
