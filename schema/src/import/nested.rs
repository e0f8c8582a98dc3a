//! The types nested in one resource or function, which are named by their paths.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use serde_json::{Map, Value as Json, json};

use super::scope::Scope;
use super::words;

/// In a resource with more nested types than this, identical ones share a name.
const SHARING_THRESHOLD: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A type of the canonical schema, such as `integer`.
    Scalar(&'static str),
    Any,
    /// A type that needs no name, as the canonical schema writes it.
    Written(Json),
    List(Box<Shape>),
    Map(Box<Shape>),
    /// A position among the nested types. Identical ones have the same.
    Nested(usize),
}

/// A nested type of a format that has enums. `M` is an object's member.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Nested<M> {
    Object(Vec<M>),
    Enum(Vec<Json>),
}

/// Gives each distinct nested type a position.
pub(super) struct Interner<T> {
    positions: HashMap<T, usize>,
    /// How many nested types there are, counting each use.
    pub uses: usize,
}

impl<T: Eq + Hash> Interner<T> {
    pub(super) fn new() -> Interner<T> {
        Interner {
            positions: HashMap::new(),
            uses: 0,
        }
    }

    pub(super) fn intern(&mut self, ty: T) -> Shape {
        let next = self.positions.len();
        self.uses += 1;
        Shape::Nested(*self.positions.entry(ty).or_insert(next))
    }

    pub(super) fn into_types(self) -> Vec<T> {
        let mut types: Vec<_> = self.positions.into_iter().collect();
        types.sort_by_key(|(_, position)| *position);
        types.into_iter().map(|(ty, _)| ty).collect()
    }
}

/// Where the nested types are declared.
pub(super) struct Home<'a> {
    /// The start of every token: `package:module`.
    pub prefix: String,
    /// The name of the resource or function, with a capital.
    pub owner: &'a str,
    pub scope: &'a mut Scope,
    /// Follows a name that is taken.
    pub suffix: &'static str,
    /// Makes a token of the prefix and a name.
    pub token: fn(&str, &str) -> String,
}

/// A property whose type is being written.
#[derive(Clone, Copy)]
pub(super) struct Use<'a, 'b> {
    /// The name of what has the property.
    pub parent: &'b str,
    /// The property's name, with `_` before its last word.
    pub name: &'b str,
    pub description: &'a str,
}

/// A type that has a name, and is still to be declared.
pub(super) struct Named<'a> {
    pub position: usize,
    /// What the names of the types inside it start with.
    pub path: String,
    pub token: String,
    pub description: &'a str,
}

pub(super) struct Namer<'a> {
    home: Home<'a>,
    shares: bool,
    /// The latest token of each position.
    tokens: HashMap<usize, String>,
    /// First in, first out, so that a shared type is named after its shallowest use.
    pending: VecDeque<Named<'a>>,
}

impl<'a> Namer<'a> {
    pub(super) fn new(home: Home<'a>, uses: usize) -> Namer<'a> {
        Namer {
            home,
            shares: uses > SHARING_THRESHOLD,
            tokens: HashMap::new(),
            pending: VecDeque::new(),
        }
    }

    /// The canonical type of a property.
    pub(super) fn reference(&mut self, shape: &Shape, at: Use<'a, '_>) -> Json {
        self.write(shape, at, false)
    }

    pub(super) fn next_pending(&mut self) -> Option<Named<'a>> {
        self.pending.pop_front()
    }

    /// The types that have been referred to, by token. `object` is given a type's members and path.
    pub(super) fn declare_all<M>(
        mut self,
        nested: &'a [Nested<M>],
        object: impl Fn(&mut Namer<'a>, &'a [M], &str) -> Json,
    ) -> Map<String, Json> {
        let mut types = Map::new();
        while let Some(named) = self.next_pending() {
            let mut ty = match &nested[named.position] {
                Nested::Object(members) => object(&mut self, members, &named.path),
                Nested::Enum(values) => string_enum(values),
            };
            describe(&mut ty, named.description);
            types.insert(named.token, ty);
        }
        types
    }

    fn write(&mut self, shape: &Shape, at: Use<'a, '_>, is_element: bool) -> Json {
        match shape {
            Shape::Scalar(name) => json!({"type": name}),
            Shape::Any => json!({"$ref": "pulumi.json#/Any"}),
            Shape::Written(ty) => ty.clone(),
            Shape::List(item) => json!({"type": "array", "items": self.write(item, at, true)}),
            Shape::Map(item) => {
                json!({"type": "object", "additionalProperties": self.write(item, at, true)})
            }
            Shape::Nested(position) => {
                json!({"$ref": format!("#/types/{}", self.token(*position, at, is_element))})
            }
        }
    }

    fn token(&mut self, position: usize, at: Use<'a, '_>, is_element: bool) -> String {
        if self.shares
            && let Some(token) = self.tokens.get(&position)
        {
            return token.clone();
        }
        let own_name = match is_element {
            true => words::pascal(&words::singular(at.name)),
            false => words::pascal(at.name),
        };
        let (home, path) = (&mut self.home, format!("{}{own_name}", at.parent));
        let name = home.scope.name_nested(&path, home.suffix, home.owner);
        let token = (home.token)(&home.prefix, &name);
        self.tokens.insert(position, token.clone());
        self.pending.push_back(Named {
            position,
            path,
            token: token.clone(),
            description: at.description,
        });
        token
    }
}

pub(super) fn describe(declaration: &mut Json, description: &str) {
    if !description.is_empty() {
        declaration["description"] = description.into();
    }
}

fn string_enum(values: &[Json]) -> Json {
    let members = Json::from_iter(values.iter().map(|value| json!({"value": value})));
    json!({"type": "string", "enum": members})
}
