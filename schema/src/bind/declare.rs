//! Gives a package's declarations their ids and headers.

use std::collections::{BTreeMap, HashMap};

use super::package::{self, Headers};
use super::properties::literal;
use super::types::primitive;
use super::{Input, capitalized, keys};
use crate::document::Document;
use crate::node::Node;
use crate::*;

/// What a package declares, and the nodes whose bodies are still to be bound.
pub struct Declarations<'a> {
    pub input: &'a Input<'a>,
    /// What a reference to each token means. An overlay is `Any`.
    pub type_tokens: HashMap<&'a str, Type>,
    pub resource_tokens: HashMap<&'a str, Type>,
    pub objects: BTreeMap<ObjectId, &'a Node>,
    pub resources: Vec<(ResourceId, &'a Node)>,
    pub functions: Vec<(FunctionId, &'a Node)>,
}

static ABSENT: Node = Node::Null;

pub fn declare<'a>(input: &'a Input<'a>, model: &mut Model) -> Declarations<'a> {
    let mut declarer = Declarer {
        document: &input.document,
        headers: Headers::new(&input.document, PackageId(model.packages.len())),
        model,
        objects: Vec::new(),
        found: Declarations {
            input,
            type_tokens: HashMap::new(),
            resource_tokens: HashMap::new(),
            objects: BTreeMap::new(),
            resources: Vec::new(),
            functions: Vec::new(),
        },
    };
    declarer.declare_types();
    let provider = declarer.declare_resources();
    declarer.declare_functions();
    declarer.number_objects();
    (declarer.model.packages).push(package::package(input, provider));
    declarer.found
}

struct Declarer<'a, 'm> {
    document: &'a Document<'a>,
    headers: Headers<'a>,
    model: &'m mut Model,
    /// Declared and derived objects wait here, since their ids follow their tokens' order.
    objects: Vec<(Header, &'a Node, Role<'a>)>,
    found: Declarations<'a>,
}

enum Role<'a> {
    Type(&'a str),
    State(ResourceId),
    Result(FunctionId),
}

/// A resource, unless it is an overlay, and the name that it gives a function.
type Receiver<'a> = (Option<ResourceId>, &'a str);

impl<'a> Declarer<'a, '_> {
    fn declare_types(&mut self) {
        let document = self.document;
        for (token, node) in document.entries(&document.root, "types") {
            let kind = document.text(node, "type").unwrap_or("object");
            let is_object = kind == "object" && node.get("enum").is_none();
            let own_keys = if is_object { keys::OBJECT } else { keys::ENUM };
            document.check_object(node, &[keys::HEADER, own_keys]);
            let ty = if document.flag(node, "isOverlay") {
                Type::Any
            } else if is_object {
                let header = self.headers.declared(token, node);
                self.objects.push((header, node, Role::Type(token)));
                continue;
            } else if let Some(base) = primitive(kind) {
                self.declare_enum(token, node, base)
            } else {
                let message = "a named type must be an object or an enum";
                let suggestion = "give an object the `type` object, and an enum the `type` \
                    string, integer, number or boolean";
                document.error(node.get("type").unwrap_or(node), message, suggestion);
                Type::Any
            };
            self.found.type_tokens.insert(token, ty);
        }
    }

    /// An enum without members is just its base type.
    fn declare_enum(&mut self, token: &str, node: &Node, base: Type) -> Type {
        let header = self.headers.declared(token, node);
        let members: Vec<_> = (self.document.list(node, "enum").iter())
            .filter(|member| self.document.check_object(member, &[keys::MEMBER]))
            .filter_map(|member| self.enum_member(member, &base))
            .collect();
        if members.is_empty() {
            return base;
        }
        self.model.enums.push(EnumType {
            header,
            base,
            members,
        });
        Type::Enum(EnumId(self.model.enums.len() - 1))
    }

    fn enum_member(&self, node: &Node, base: &Type) -> Option<EnumMember> {
        let Some(value) = node.get("value") else {
            let message = "the enum member has no `value`";
            self.document.error(node, message, "add a `value`");
            return None;
        };
        Some(EnumMember {
            name: self.document.prose(node, "name"),
            description: self.document.prose(node, "description"),
            deprecation: self.document.prose(node, "deprecationMessage"),
            value: literal(self.document, self.model, value, base)?,
        })
    }

    /// Returns the provider.
    fn declare_resources(&mut self) -> ResourceId {
        let document = self.document;
        let known = [keys::HEADER, keys::OBJECT, keys::RESOURCE];
        let mut resources = Vec::new();
        for (token, node) in document.entries(&document.root, "resources") {
            if !document.check_object(node, &known) || document.flag(node, "isOverlay") {
                self.found.resource_tokens.insert(token, Type::Any);
            } else {
                resources.push((self.headers.declared(token, node), node, Some(&**token)));
            }
        }
        let node = document.object(&document.root, "provider", &known);
        let node = node.unwrap_or(&ABSENT);
        let token = format!("pentaform:providers:{}", self.found.input.name());
        let header = self.headers.derived(token, &[], "Provider".into(), node);
        let position = resources.partition_point(|other| other.0.token < header.token);
        resources.insert(position, (header, node, None));
        let provider = ResourceId(self.model.resources.len() + position);

        for (header, node, token) in resources {
            let id = ResourceId(self.model.resources.len());
            let kind = match (token, document.flag(node, "isComponent")) {
                (None, _) => ResourceKind::Provider,
                (_, true) => ResourceKind::Component,
                (_, false) => ResourceKind::Custom,
            };
            let state = document.object(node, "stateInputs", &[keys::HEADER, keys::OBJECT]);
            if let Some(state) = state.filter(|_| kind == ResourceKind::Custom) {
                self.derive_object(&header, &header.name, "State", state, Role::State(id));
            }
            (self.found.resource_tokens).extend(token.map(|token| (token, Type::Resource(id))));
            self.found.resources.push((id, node));
            self.model.resources.push(Resource {
                header,
                kind,
                inputs: Vec::new(),
                outputs: Vec::new(),
                state: None,
                methods: Vec::new(),
                aliases: Vec::new(),
            });
        }
        provider
    }

    fn declare_functions(&mut self) {
        let document = self.document;
        let receivers = self.receivers();
        for (token, node) in document.entries(&document.root, "functions") {
            let receiver = receivers.get(&**token).copied();
            if !document.check_object(node, &[keys::HEADER, keys::FUNCTION])
                || document.flag(node, "isOverlay")
                || matches!(receiver, Some((None, _)))
            {
                continue;
            }
            let id = FunctionId(self.model.functions.len());
            let mut header = self.headers.declared(token, node);
            let mut stem = header.name.clone();
            if let Some((Some(resource), name)) = receiver {
                let resource = &mut self.model.resources[resource.0];
                header.module = resource.header.module.clone();
                stem = format!("{}{}", resource.header.name, capitalized(name));
                let name = name.to_owned();
                resource.methods.push(Method { name, function: id });
                resource.methods.sort_by(|a, b| a.name.cmp(&b.name));
            }
            if let Some(result) = result_of(node).filter(|node| node.get("properties").is_some()) {
                document.check_object(result, &[keys::HEADER, keys::OBJECT]);
                self.derive_object(&header, &stem, "Result", result, Role::Result(id));
            }
            self.found.functions.push((id, node));
            self.model.functions.push(Function {
                header,
                inputs: Vec::new(),
                positional: None,
                result: None,
                receiver: receiver.and_then(|(resource, _)| resource),
            });
        }
    }

    /// The receiver of each function that is a method, by the function's token.
    fn receivers(&self) -> HashMap<&'a str, Receiver<'a>> {
        let document = self.document;
        let functions = document.root.get("functions").unwrap_or(&ABSENT);
        let kept = (self.found.resources.iter()).map(|&(id, node)| (Some(id), node));
        let overlays = (document.entries(&document.root, "resources").iter())
            .filter(|(_, node)| document.flag(node, "isOverlay"))
            .map(|(_, node)| (None, node));
        let mut receivers = HashMap::new();
        for (resource, node) in kept.chain(overlays) {
            for (name, at) in document.entries(node, "methods") {
                let Some(token) = document.as_text(at) else {
                    continue;
                };
                if functions.get(token).is_none() {
                    let tokens = functions.entries().iter().map(|(token, _)| &**token);
                    let suggestion = did_you_mean(token, tokens, "declare it under `functions`");
                    let message = format!("no function `{token}`, so the method is left out");
                    document.warn(at, message, suggestion);
                } else if receivers.contains_key(token) {
                    let message = format!("`{token}` is already another method");
                    document.error(at, message, "give each method a function of its own");
                } else {
                    receivers.insert(token, (resource, &**name));
                }
            }
        }
        receivers
    }

    /// The token has a fourth part, which no declared token can have.
    fn derive_object(
        &mut self,
        owner: &Header,
        stem: &str,
        suffix: &str,
        node: &'a Node,
        role: Role<'a>,
    ) {
        let token = format!("{}:{suffix}", owner.token);
        let name = capitalized(stem) + suffix;
        let header = self.headers.derived(token, &owner.module, name, node);
        self.objects.push((header, node, role));
    }

    fn number_objects(&mut self) {
        self.objects.sort_by(|a, b| a.0.token.cmp(&b.0.token));
        for (header, node, role) in self.objects.drain(..) {
            let id = ObjectId(self.model.objects.len());
            match role {
                Role::Type(token) => _ = self.found.type_tokens.insert(token, Type::Object(id)),
                Role::State(owner) => self.model.resources[owner.0].state = Some(id),
                Role::Result(owner) => {
                    self.model.functions[owner.0].result = Some(Type::Object(id))
                }
            }
            self.found.objects.insert(id, node);
            let properties = Vec::new();
            self.model.objects.push(ObjectType { header, properties });
        }
    }
}

pub fn result_of(function: &Node) -> Option<&Node> {
    function.get("returnType").or(function.get("outputs"))
}
