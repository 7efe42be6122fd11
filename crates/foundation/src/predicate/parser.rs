//! The format language's grammar.
//!
//! A bracket may open a predicate or an expression, so both are read by one parser, which never
//! goes back. Each operator then checks what it has been given.

use std::iter::Peekable;

use super::comparison::{ALL, ANY, DIRECT, OPTION_LETTERS, Operator, Relation};
use super::compound::{AND, NOT, OR};
use super::expression::{Kind, SetOperation};
use super::functions::{CAST, COMPLEMENT, Function, INDEX, NEGATE};
use super::tokens::{self, Arguments, POSITIONS, Token};
use super::{NSComparisonPredicate, NSCompoundPredicate, NSExpression, NSPredicate};
use crate::prelude::*;
use crate::value::NSNumber;

/// Brackets and prefix operators may nest this deeply.
const MAX_NESTING: usize = 200;

/// How tightly operators bind. Those of expressions go on from `ASSIGNMENT`.
const DISJUNCTION: u8 = 1;
const CONJUNCTION: u8 = 2;
const COMPARISON: u8 = 3;
const ASSIGNMENT: u8 = 4;
const POWER: u8 = 12;

fn precedence(mark: &str) -> Option<u8> {
    Some(match mark {
        "OR" | "||" => DISJUNCTION,
        "AND" | "&&" => CONJUNCTION,
        ":=" => ASSIGNMENT,
        "UNION" | "INTERSECT" | "MINUS" => 5,
        "|" => 6,
        "^" => 7,
        "&" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" => 11,
        "**" => POWER,
        _ => Operator::spelled(mark).map(|_| COMPARISON)?,
    })
}

enum Term {
    Predicate(Owned<NSPredicate>),
    Expression(Owned<NSExpression>),
}

impl Term {
    fn predicate(self) -> Option<Owned<NSPredicate>> {
        if let Self::Predicate(predicate) = self { Some(predicate) } else { None }
    }

    fn expression(self) -> Option<Owned<NSExpression>> {
        if let Self::Expression(expression) = self { Some(expression) } else { None }
    }
}

pub fn predicate(format: &NSString, arguments: Arguments) -> Owned<NSPredicate> {
    parse(format, arguments).and_then(Term::predicate).unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "Unable to parse the format string \"{format}\"")
    })
}

/// A Mac reads an expression as one side of a comparison, and says so when it fails.
pub fn expression(format: &NSString, arguments: Arguments) -> Owned<NSExpression> {
    parse(format, arguments).and_then(Term::expression).unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "Unable to parse the format string \"{format} == 1\"")
    })
}

fn parse(format: &NSString, arguments: Arguments) -> Option<Term> {
    let tokens = tokens::split(&format.to_string(), arguments)?.into_iter().peekable();
    let mut parser = Parser { tokens, nesting: 0 };
    parser.term(DISJUNCTION).filter(|_| parser.tokens.next().is_none())
}

/// Each method gives `None` for a mistake.
struct Parser {
    tokens: Peekable<std::vec::IntoIter<Token>>,
    nesting: usize,
}

impl Parser {
    fn mark(&mut self) -> Option<&'static str> {
        if let Token::Mark(mark) = self.tokens.peek()? { Some(mark) } else { None }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.tokens.next_if(|token| matches!(token, Token::Mark(mark) if *mark == wanted)).is_some()
    }

    fn expect(&mut self, mark: &str) -> Option<()> {
        self.eat(mark).then_some(())
    }

    fn predicate(&mut self) -> Option<Owned<NSPredicate>> {
        self.term(DISJUNCTION)?.predicate()
    }

    fn expression(&mut self) -> Option<Owned<NSExpression>> {
        self.term(ASSIGNMENT)?.expression()
    }

    /// Reads as far as operators bind at least this tightly.
    fn term(&mut self, loosest: u8) -> Option<Term> {
        if self.nesting == MAX_NESTING {
            raise!(
                NSInvalidArgumentException,
                "Unable to parse the format string: it is nested more than {MAX_NESTING} deep"
            );
        }
        self.nesting += 1;
        let mut left = self.prefixed()?;
        while let Some(level) = self.mark().and_then(precedence).filter(|&level| level >= loosest) {
            left = match level {
                DISJUNCTION | CONJUNCTION => Term::Predicate(self.chain(left.predicate()?, level)?),
                COMPARISON => Term::Predicate(self.comparison(left.expression()?, DIRECT)?),
                _ => Term::Expression(self.operation(left.expression()?, level)?),
            };
        }
        self.nesting -= 1;
        Some(left)
    }

    /// `first AND … AND …`, or the same with OR, as one predicate.
    fn chain(&mut self, first: Owned<NSPredicate>, level: u8) -> Option<Owned<NSPredicate>> {
        let mut parts = vec![first];
        while self.mark().and_then(precedence) == Some(level) {
            self.tokens.next();
            parts.push(self.term(level + 1)?.predicate()?);
        }
        Some(NSCompoundPredicate::joining(if level == DISJUNCTION { OR } else { AND }, parts))
    }

    fn comparison(
        &mut self,
        left: Owned<NSExpression>,
        modifier: usize,
    ) -> Option<Owned<NSPredicate>> {
        let operator = Operator::spelled(self.mark()?)?;
        self.tokens.next();
        let mut options = 0;
        if self.eat("[") {
            let Token::Word(letters) = self.tokens.next()? else { return None };
            for letter in letters.chars() {
                options |= 1 << OPTION_LETTERS.find(letter.to_ascii_lowercase())?;
            }
            self.expect("]")?;
        }
        let relation = Relation { operator, modifier, options, selector: None };
        let (this, sides) = (alloc(NSComparisonPredicate::CLASS), [left, self.expression()?]);
        Some(NSComparisonPredicate::fill(this, sides, relation).into_type())
    }

    fn operation(&mut self, left: Owned<NSExpression>, level: u8) -> Option<Owned<NSExpression>> {
        let mark = self.mark()?;
        self.tokens.next();
        let groups_leftwards = !matches!(level, ASSIGNMENT | POWER);
        let sides = [left, self.term(level + u8::from(groups_leftwards))?.expression()?];
        Some(match mark {
            ":=" if matches!(sides[0].node().kind, Kind::Variable(_)) => Kind::Assignment.of(sides),
            ":=" => return None,
            "UNION" => Kind::Set(SetOperation::Union).of(sides),
            "INTERSECT" => Kind::Set(SetOperation::Intersect).of(sides),
            "MINUS" => Kind::Set(SetOperation::Minus).of(sides),
            _ => Function::call(mark, sides.into()),
        })
    }

    fn prefixed(&mut self) -> Option<Term> {
        let negated = |predicate| NSCompoundPredicate::joining(NOT, vec![predicate]);
        let token = self.tokens.next()?;
        let Token::Mark(mark) = token else { return self.suffixed(token) };
        Some(Term::Predicate(match mark {
            "NOT" | "!" => negated(self.term(COMPARISON)?.predicate()?),
            "ALL" | "ANY" | "SOME" | "NONE" => {
                let left = self.expression()?;
                let comparison = self.comparison(left, if mark == "ALL" { ALL } else { ANY })?;
                if mark == "NONE" { negated(comparison) } else { comparison }
            }
            "TRUEPREDICATE" | "FALSEPREDICATE" => NSPredicate::with_value(mark == "TRUEPREDICATE"),
            "+" | "-" | "~" => return self.signed(mark).map(Term::Expression),
            _ => return self.suffixed(token),
        }))
    }

    fn signed(&mut self, sign: &str) -> Option<Owned<NSExpression>> {
        let operand = self.term(POWER)?.expression()?;
        let is_number =
            operand.known_value().flatten().is_some_and(|it| it.is_kind_of(NSNumber::CLASS));
        Some(match sign {
            "+" => operand,
            "~" => Function::call(COMPLEMENT, vec![operand]),
            _ if is_number => {
                Kind::Constant(Function::call(NEGATE, vec![operand]).evaluate(None, None)).of([])
            }
            _ => Function::call(NEGATE, vec![operand]),
        })
    }

    /// What starts with `token`, and the keys and indexes after it.
    fn suffixed(&mut self, token: Token) -> Option<Term> {
        let mut expression = match token {
            Token::Mark("(") => match (self.term(DISJUNCTION)?, self.expect(")")?).0 {
                Term::Expression(expression) => expression,
                predicate => return Some(predicate),
            },
            _ => self.primary(token)?,
        };
        loop {
            if self.eat("[") {
                expression = Function::call(INDEX, vec![expression, self.index()?]);
                self.expect("]")?;
            } else if self.mark() == Some(".") {
                expression = expression.following(&*self.keys()?);
            } else {
                return Some(Term::Expression(expression));
            }
        }
    }

    /// Dots, each with a key after it.
    fn keys(&mut self) -> Option<Owned<NSString>> {
        let mut keys = Vec::new();
        while self.eat(".") {
            keys.push(match self.tokens.next()? {
                Token::Word(key) => key,
                Token::Path(path) => path.to_string(),
                _ => return None,
            });
        }
        Some(NSString::from_str(&keys.join(".")))
    }

    fn index(&mut self) -> Option<Owned<NSExpression>> {
        if let Token::Word(word) = self.tokens.peek()?
            && let Some(position) = POSITIONS.iter().find(|it| it.eq_ignore_ascii_case(word))
        {
            self.tokens.next();
            return Some(Kind::Symbol(NSString::from_str(position)).of([]));
        }
        self.expression()
    }

    /// Expressions with commas between them, up to and including `end`.
    fn list(&mut self, end: &str) -> Option<Vec<Owned<NSExpression>>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(self.expression()?);
        }
        Some(items)
    }

    fn primary(&mut self, token: Token) -> Option<Owned<NSExpression>> {
        let key_path = |path: &NSString| Kind::EvaluatedObject.of([]).following(path);
        Some(match token {
            Token::Value(expression) => expression,
            Token::Path(path) => key_path(&path),
            Token::Word(name) if self.eat("(") => Function::call(&name, self.list(")")?),
            Token::Word(key) if key.contains(':') => return None,
            Token::Word(key) => key_path(&NSString::from_str(&key)),
            Token::Mark("SELF") => Kind::EvaluatedObject.of([]),
            Token::Mark("ANYKEY") => Kind::AnyKey.of([]),
            Token::Mark("NIL" | "NULL") => Kind::Constant(None).of([]),
            Token::Mark("YES" | "TRUE") => NSExpression::of(&NSNumber::from_bool(true)),
            Token::Mark("NO" | "FALSE") => NSExpression::of(&NSNumber::from_bool(false)),
            Token::Mark("{") => Kind::Aggregate.of(self.list("}")?),
            Token::Mark(form) => self.expect("(").and_then(|()| self.special_form(form))?,
        })
    }

    /// The arguments and closing bracket of a reserved word that looks like a function.
    fn special_form(&mut self, form: &str) -> Option<Owned<NSExpression>> {
        Some(match form {
            "CAST" => Function::call(CAST, self.list(")")?),
            "FUNCTION" => {
                let mut items = self.list(")")?.into_iter();
                let (receiver, name) = (items.next()?, items.next()?);
                let name = name.known_value()??.downcast::<NSString>()?.to_string();
                NSExpression::message(receiver, &name, items.collect())
            }
            "TERNARY" => {
                let test = self.predicate()?;
                self.expect(",")?;
                let [yes, no] = <[_; 2]>::try_from(self.list(")")?).ok()?;
                NSExpression::for_conditional(&test, &yes, &no)
            }
            "SUBQUERY" => {
                let (collection, ()) = (self.expression()?, self.expect(",")?);
                let (variable, ()) = (self.expression()?, self.expect(",")?);
                let (test, ()) = (self.predicate()?, self.expect(")")?);
                let Kind::Variable(name) = &variable.node().kind else { return None };
                NSExpression::for_subquery(&collection, name, &test)
            }
            _ => return None,
        })
    }
}
