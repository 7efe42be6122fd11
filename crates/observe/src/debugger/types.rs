//! Type encodings as C spells them.

use runtime::Ivar;
use runtime::abi::encoding::{Kind, Type};

pub fn of_ivar(ivar: &Ivar) -> Option<Type<'static>> {
    Type::parse(ivar.types?.bytes()).ok()
}

/// The spelling of a type that needs no declaration of its own.
pub fn simple(found: &Type) -> Option<&'static str> {
    Some(match (&found.kind, found.size) {
        (Kind::Void, _) => "void",
        (Kind::Bool, _) => "bool",
        (Kind::Signed, 1) => "signed char",
        (Kind::Signed, 2) => "short",
        (Kind::Signed, 4) => "int",
        (Kind::Signed, 8) => "long",
        (Kind::Unsigned, 1) => "unsigned char",
        (Kind::Unsigned, 2) => "unsigned short",
        (Kind::Unsigned, 4) => "unsigned int",
        (Kind::Unsigned, 8) => "unsigned long",
        (Kind::Float, 4) => "float",
        (Kind::Float, _) => "double",
        (Kind::LongDouble, _) => "long double",
        (Kind::Object | Kind::Block, _) => "id",
        (Kind::Class, _) => "Class",
        (Kind::Selector, _) => "SEL",
        (Kind::CString, _) => "const char *",
        (Kind::Pointer, _) => "void *",
        _ => return None,
    })
}

/// As in `NSString *_name`, as nearly as the encoding tells.
pub fn declaration(found: &Type, name: &str) -> String {
    let text = String::from_utf8_lossy(found.unqualified());
    let tag = || text[1..].split(['=', '}', ')']).next().unwrap_or_default();
    let spelling = match &found.kind {
        Kind::Array(count, element) => return declaration(element, &format!("{name}[{count}]")),
        Kind::BitField { width } => return format!("{name} : {width}"),
        Kind::Block => return format!("(^{name})"),
        Kind::Object if text.starts_with("@\"<") => format!("id{}", text[1..].trim_matches('"')),
        Kind::Object if text.len() > 3 => format!("{} *", text[1..].trim_matches('"')),
        Kind::Signed if found.size == 1 => "char".into(),
        Kind::CString => "char *".into(),
        Kind::Struct(_) => format!("struct {}", tag()),
        Kind::Union(_) => format!("union {}", tag()),
        _ => simple(found).unwrap_or_default().into(),
    };
    let gap = if spelling.is_empty() || spelling.ends_with('*') { "" } else { " " };
    format!("{spelling}{gap}{name}")
}
