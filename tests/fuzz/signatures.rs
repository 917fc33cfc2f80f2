//! The Luau API as `counterpoint.d.luau` declares it.

use std::collections::BTreeMap;
use std::iter::Peekable;

use counterpoint_script::DEFINITIONS;

#[derive(Clone, Debug)]
pub enum Type {
    /// `nil`, `number`, `Board` and the like.
    Named(&'static str),
    /// A string, with its quotes.
    Literal(&'static str),
    Union(Vec<Type>),
    List(Box<Type>),
    /// The key of an indexer is its type, in brackets.
    Record(Fields),
    Function(Fields, Box<Type>),
}

pub type Fields = Vec<(&'static str, Type)>;

/// A function, a method, or a field to read and assign.
pub struct Member {
    /// The type of the handle; empty for a global.
    pub owner: &'static str,
    pub name: &'static str,
    pub kind: Type,
}

#[derive(Default)]
pub struct Api {
    pub aliases: BTreeMap<&'static str, Type>,
    pub members: Vec<Member>,
}

fn tokens(mut rest: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let is_word = |c: char| c.is_alphanumeric() || "\"[]._".contains(c);
        let length = match rest.chars().next()? {
            '-' if rest.starts_with("--") => return None,
            '-' => 2,
            first if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => 1,
        };
        rest.split_at_checked(length).map(|(token, after)| (rest = after, token).1)
    })
}

struct Parser(Peekable<std::vec::IntoIter<&'static str>>);

impl Parser {
    fn next(&mut self) -> &'static str {
        self.0.next().expect("the definitions go on")
    }

    fn take(&mut self, token: &str) -> bool {
        self.0.next_if(|own| *own == token).is_some()
    }

    fn union(&mut self) -> Type {
        let mut types = vec![self.single()];
        loop {
            if self.take("?") {
                types.push(Type::Named("nil"));
            } else if self.take("|") {
                types.push(self.single());
            } else {
                return if types.len() == 1 { types.remove(0) } else { Type::Union(types) };
            }
        }
    }

    fn single(&mut self) -> Type {
        match self.next() {
            "<" => {
                while self.next() != ">" {}
                self.single()
            }
            "{" => match self.fields("}") {
                fields if fields[0].0.is_empty() => Type::List(Box::new(fields[0].1.clone())),
                fields => Type::Record(fields),
            },
            "(" => match self.fields(")") {
                fields if self.take("->") => Type::Function(fields, Box::new(self.union())),
                fields => fields.first().map_or(Type::Named("nil"), |field| field.1.clone()),
            },
            word if word.starts_with('"') => Type::Literal(word),
            word => Type::Named(word.trim_start_matches('.')),
        }
    }

    /// Types up to `end`, each with its name or else an empty one.
    fn fields(&mut self, end: &str) -> Fields {
        let mut fields = Vec::new();
        while !self.take(end) {
            self.take("read");
            let is_named = self.0.clone().nth(1) == Some(":");
            let name = if is_named { (self.next(), self.next()).0 } else { "" };
            fields.push(match self.union() {
                Type::Named("self") => ("self", Type::Named("self")),
                kind => (name, kind),
            });
            self.take(",");
        }
        fields
    }

    fn member(&mut self, owner: &'static str) -> Member {
        let (is_function, name) = (self.take("function"), self.next());
        let kind = if is_function {
            while self.next() != "(" {}
            let (parameters, _) = (self.fields(")"), self.next());
            Type::Function(parameters, Box::new(self.union()))
        } else {
            self.next();
            self.union()
        };
        Member { owner, name, kind }
    }
}

impl Api {
    pub fn read() -> Self {
        let all: Vec<_> = DEFINITIONS.lines().flat_map(tokens).collect();
        let (mut parser, mut api) = (Parser(all.into_iter().peekable()), Self::default());
        while let Some(keyword) = parser.0.next() {
            if keyword == "export" {
                let [_, name, _] = [(); 3].map(|()| parser.next());
                api.aliases.insert(name, parser.union());
            } else if parser.take("extern") {
                let [_, owner, _] = [(); 3].map(|()| parser.next());
                while !parser.take("end") {
                    api.members.push(parser.member(owner));
                }
            } else {
                let global = parser.member("");
                api.members.extend(matches!(global.kind, Type::Function(..)).then_some(global));
            }
        }
        api
    }
}
