//! A declarative program, which each backend prints as source.

use std::collections::BTreeSet;

use pentaform_schema::{
    Decl, EnumId, FunctionId, Literal, Model, ObjectId, Owner, ResourceId, Type, UnionId,
};

use crate::layout::declaration_in;
use crate::names::Names;

#[derive(Debug, Clone, Default)]
pub struct Program {
    /// A step refers only to those before it.
    pub steps: Vec<Step>,
    pub outputs: Vec<StackOutput>,
}

/// A position in [`Program::steps`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub usize);

#[derive(Debug, Clone)]
pub struct Step {
    /// A resource's logical name, and what the step's variable is named after.
    pub name: String,
    pub action: Action,
    /// For a method, the resource that it is called on.
    pub receiver: Option<StepId>,
    /// Sorted by property, with every one that must be given.
    pub inputs: Vec<Field>,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Declare(ResourceId),
    /// A function in its output form, or a method.
    Call(FunctionId),
}

#[derive(Debug, Clone)]
pub struct Field {
    /// A position among the owner's properties, and so among [`Names::properties`].
    pub property: usize,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct Expr {
    /// The type of the place where it stands.
    pub ty: Type,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub enum Form {
    /// Of the kind that `ty` is: a `Number` is never given as an `Int`.
    Literal(Literal),
    /// The member at this position.
    Member(EnumId, usize),
    List(Vec<Expr>),
    Map(Vec<(String, Expr)>),
    /// Constant properties are left out.
    Object(ObjectId, Vec<Field>),
    /// The variant at this position.
    Variant(UnionId, usize, Box<Expr>),
    /// A value of `Any`.
    Untyped(serde_json::Value),
    Asset(Asset),
    Archive(Archive),
    /// An earlier resource itself.
    Resource(StepId),
    /// An output of an earlier step.
    Read(Read),
}

#[derive(Debug, Clone)]
pub enum Asset {
    Text(String),
    Path(String),
    Uri(String),
}

#[derive(Debug, Clone)]
pub enum Archive {
    /// Each is a [`Form::Asset`] or a [`Form::Archive`].
    Assets(Vec<(String, Expr)>),
    Path(String),
    Uri(String),
}

/// A resource's output or a function's result, or a part of one.
#[derive(Debug, Clone)]
pub struct Read {
    pub step: StepId,
    /// From a resource, it starts with a property. From a function, it may be empty.
    pub path: Vec<Access>,
}

#[derive(Debug, Clone)]
pub struct Access {
    pub key: Key,
    /// The type of what it reaches.
    pub ty: Type,
    /// Whether that may be absent: this or an earlier key is a map's or an optional property's.
    pub optional: bool,
}

#[derive(Debug, Clone)]
pub enum Key {
    /// A position among the owner's properties.
    Property(Owner, usize),
    Index(usize),
    Entry(String),
}

#[derive(Debug, Clone)]
pub struct StackOutput {
    pub name: String,
    pub value: Read,
    /// Whether it goes through an `apply` that returns its argument, and so through the language's
    /// own types.
    pub through_apply: bool,
}

impl Step {
    /// Whose properties `inputs` are.
    pub fn owner(&self) -> Owner {
        match self.action {
            Action::Declare(id) => Owner::Inputs(id),
            Action::Call(id) => Owner::Arguments(id),
        }
    }

    pub fn decl(&self) -> Decl {
        match self.action {
            Action::Declare(id) => Decl::Resource(id),
            Action::Call(id) => Decl::Function(id),
        }
    }
}

impl Read {
    pub fn is_optional(&self) -> bool {
        self.path.last().is_some_and(|access| access.optional)
    }
}

impl Program {
    /// The type of what `read` reaches; `Any` for a function with no result.
    pub fn type_of(&self, model: &Model, read: &Read) -> Type {
        match (read.path.last(), self.steps[read.step.0].action) {
            (Some(access), _) => access.ty.clone(),
            (None, Action::Declare(id)) => Type::Resource(id),
            (None, Action::Call(id)) => model[id].result.clone().unwrap_or(Type::Any),
        }
    }

    /// Each step's variable, or `None` where nothing refers to the step. `taken` is what else the
    /// printed file names, such as its imports.
    pub fn variables(&self, names: &Names, taken: &[&str]) -> Vec<Option<String>> {
        let mut used: BTreeSet<StepId> = self.outputs.iter().map(|it| it.value.step).collect();
        used.extend(self.steps.iter().filter_map(|step| step.receiver));
        used.extend(
            self.expressions()
                .into_iter()
                .filter_map(|expr| match &expr.form {
                    Form::Resource(step) | Form::Read(Read { step, .. }) => Some(*step),
                    _ => None,
                }),
        );
        let variables = names.variables(self.steps.iter().map(|step| step.name.as_str()), taken);
        let variables = variables.into_iter().enumerate();
        variables
            .map(|(position, name)| used.contains(&StepId(position)).then_some(name))
            .collect()
    }

    /// The resources and functions of its steps, and the types of its expressions.
    pub fn declarations(&self) -> BTreeSet<Decl> {
        let types = self
            .expressions()
            .into_iter()
            .filter_map(|expr| declaration_in(&expr.ty));
        self.steps.iter().map(Step::decl).chain(types).collect()
    }

    /// Every expression, at any depth.
    pub fn expressions(&self) -> Vec<&Expr> {
        let inputs = self.steps.iter().flat_map(|step| &step.inputs);
        let mut found: Vec<&Expr> = inputs.map(|field| &field.value).collect();
        let mut next = 0;
        while let Some(&expr) = found.get(next) {
            match &expr.form {
                Form::List(items) => found.extend(items),
                Form::Map(entries) | Form::Archive(Archive::Assets(entries)) => {
                    found.extend(entries.iter().map(|(_, value)| value));
                }
                Form::Object(_, fields) => found.extend(fields.iter().map(|field| &field.value)),
                Form::Variant(_, _, value) => found.push(value),
                _ => {}
            }
            next += 1;
        }
        found
    }
}
