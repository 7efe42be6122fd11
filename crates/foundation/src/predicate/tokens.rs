//! Splitting a format into tokens. Its arguments are taken here, once and in order.

use bridge::VaList;

use super::NSExpression;
use super::expression::Kind;
use crate::collection::NSArray;
use crate::prelude::*;
use crate::value::{NSNumber, Scalar};

pub enum Token {
    /// Punctuation, or a reserved word in capitals.
    Mark(&'static str),
    /// A key, or the name of a function.
    Word(String),
    /// A key that was written with `#`, or a path given for `%K`.
    Path(Owned<NSString>),
    /// A literal, a variable or an argument.
    Value(Owned<NSExpression>),
}

/// The longer ones come first.
const PUNCTUATION: &str =
    "** && || == != <> <= =< >= => << >> := ( ) [ ] { } , . + - * / < > = ! & | ^ ~";

const KEYWORDS: &[&str] = &[
    "ALL",
    "AND",
    "ANY",
    "ANYKEY",
    "BEGINSWITH",
    "BETWEEN",
    "CAST",
    "CONTAINS",
    "ENDSWITH",
    "FALSE",
    "FALSEPREDICATE",
    "FUNCTION",
    "IN",
    "INTERSECT",
    "LIKE",
    "MATCHES",
    "MINUS",
    "NIL",
    "NO",
    "NONE",
    "NOT",
    "NULL",
    "OR",
    "SELF",
    "SOME",
    "SUBQUERY",
    "TERNARY",
    "TRUE",
    "TRUEPREDICATE",
    "UNION",
    "YES",
];

/// These are special only as an index.
pub const POSITIONS: [&str; 3] = ["FIRST", "LAST", "SIZE"];

pub fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub enum Arguments<'a> {
    Variadic(&'a mut VaList),
    Objects(std::vec::IntoIter<Owned<Object>>),
}

impl Arguments<'_> {
    pub fn of_array(array: Option<&NSArray>) -> Self {
        Self::Objects(array.map(NSArray::to_vec).unwrap_or_default().into_iter())
    }

    /// The argument for a conversion such as `%lld`, whose length is `ll`.
    fn next(&mut self, length: &str, conversion: char) -> Option<Owned<Object>> {
        let list = match self {
            Self::Variadic(list) => list,
            Self::Objects(objects) => {
                return objects.next().or_else(|| {
                    raise!(
                        NSInvalidArgumentException,
                        "Insufficient arguments for conversion characters specified in format string."
                    )
                });
            }
        };
        let is_long = length.contains(['l', 'q', 'z', 't', 'j']);
        // SAFETY: the sender passes what the format says.
        let number = unsafe {
            match conversion {
                '@' | 'K' => return list.next_word::<Option<&Object>>().map(Object::retain),
                's' => {
                    return Some(ns_format!("{}", list.next_word::<Option<Text>>()?).into_type());
                }
                'd' | 'D' | 'i' if is_long => Scalar::Signed(list.next_word()),
                'd' | 'D' | 'i' | 'c' | 'C' => Scalar::Signed(list.next_word::<i32>().into()),
                _ if "aAeEfFgG".contains(conversion) => Scalar::Float(list.next_double()),
                _ if is_long => Scalar::from_u64(list.next_word()),
                _ => Scalar::Signed(list.next_word::<u32>().into()),
            }
        };
        Some(NSNumber::from_scalar(number).into_type())
    }
}

struct Lexer<'a> {
    rest: &'a str,
}

/// `None` if the format holds something that is not a token.
pub fn split(format: &str, mut arguments: Arguments) -> Option<Vec<Token>> {
    let (mut lexer, mut tokens) = (Lexer { rest: format }, Vec::new());
    loop {
        lexer.take_while(|character| character.is_whitespace() || character == '\u{feff}');
        if lexer.rest.is_empty() {
            return Some(tokens);
        }
        let follows_dot = matches!(tokens.last(), Some(Token::Mark(".")));
        tokens.push(match lexer.next_token(&mut arguments)? {
            Token::Word(word) if !follows_dot => {
                keyword(&word).map_or(Token::Word(word), Token::Mark)
            }
            token => token,
        });
    }
}

fn constant<T: ObjectType>(value: Owned<T>) -> Token {
    Token::Value(Kind::Constant(Some(value.into_type())).of([]))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !wanted(character)).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn next_character(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|character| _ = self.take(character.len_utf8()))
    }

    fn name(&mut self) -> Option<&'a str> {
        Some(self.take_while(is_in_word)).filter(|name| !name.is_empty())
    }

    fn next_token(&mut self, arguments: &mut Arguments) -> Option<Token> {
        Some(match self.rest.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                constant(NSNumber::from_scalar(self.number()?))
            }
            [b'"' | b'\'', ..] | [b'@', b'"', ..] => constant(self.quoted()?),
            _ if self.eat("%") => self.argument(arguments)?,
            _ if self.eat("$") => {
                Token::Value(Kind::Variable(NSString::from_str(self.name()?)).of([]))
            }
            _ if self.eat("#") => Token::Path(NSString::from_str(self.name()?)),
            _ if self.eat("@") => Token::Path(ns_format!("@{}", self.name()?)),
            _ if self.rest.starts_with(is_in_word) => {
                Token::Word(self.take_while(|it| is_in_word(it) || it == ':').to_owned())
            }
            _ => Token::Mark(PUNCTUATION.split(' ').find(|mark| self.eat(mark))?),
        })
    }

    fn number(&mut self) -> Option<Scalar> {
        let prefixes = [("0x", 16), ("0X", 16), ("0o", 8), ("0b", 2)];
        if let Some((_, radix)) = prefixes.into_iter().find(|(prefix, _)| self.eat(prefix)) {
            return u64::from_str_radix(self.name()?, radix).ok().map(Scalar::from_u64);
        }
        let start = self.rest;
        let digits = |lexer: &mut Self| lexer.take_while(|it| it.is_ascii_digit());
        digits(self);
        let starts_key = |text: &str| text.starts_with(|it: char| it.is_alphabetic() || it == '@');
        if self.rest.strip_prefix('.').is_some_and(|after| !starts_key(after)) {
            self.take(1);
            digits(self);
        }
        if self.eat("e") || self.eat("E") {
            _ = self.eat("-") || self.eat("+");
            digits(self);
        }
        let text = &start[..start.len() - self.rest.len()];
        text.parse().map(Scalar::from_u64).ok().or_else(|| text.parse().map(Scalar::Float).ok())
    }

    /// Takes exactly `count` digits, or nothing.
    fn digits(&mut self, count: usize, radix: u32) -> Option<u16> {
        let digits = self.rest.get(..count).filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, radix).ok().inspect(|_| _ = self.take(count))
    }

    fn quoted(&mut self) -> Option<Owned<NSString>> {
        self.eat("@");
        let (quote, mut text) = (self.next_character()?, StringBuilder::new());
        loop {
            text.push_str(self.take_while(|it| it != quote && it != '\\'));
            if self.next_character()? == quote {
                return Some(text.finish());
            }
            text.push(crate::string::Chars::Wide(&[self.escape()?]));
        }
    }

    /// What follows a backslash. If that is no escape the backslash stays, as patterns need.
    fn escape(&mut self) -> Option<u16> {
        if let Some(unit) = self.digits(3, 8) {
            return Some(unit);
        }
        let before = self.rest;
        let unit = match self.next_character()? {
            'u' | 'U' => self.digits(4, 16),
            'x' | 'X' => self.digits(2, 16),
            letter => {
                let index = "abfnrtv\\\"'".find(letter);
                index.map(|index| b"\x07\x08\x0c\n\r\t\x0b\\\"'"[index].into())
            }
        };
        Some(unit.unwrap_or_else(|| {
            self.rest = before;
            b'\\'.into()
        }))
    }

    fn argument(&mut self, arguments: &mut Arguments) -> Option<Token> {
        self.take_while(|it| it.is_ascii_digit() || it == '.');
        let length = self.take_while(|it| "hlqztj".contains(it));
        let conversion =
            self.next_character().filter(|&it| "@KsdDiuUoOxXcCaAeEfFgG".contains(it))?;
        Some(match (arguments.next(length, conversion), conversion) {
            (path, 'K') => Token::Path(path?.downcast::<NSString>()?.copied()),
            (Some(value), _) => Token::Value(NSExpression::of(&value)),
            (None, _) => Token::Value(Kind::Constant(None).of([])),
        })
    }
}
