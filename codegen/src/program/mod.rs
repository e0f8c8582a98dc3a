//! A declarative program, which each backend prints as source.

pub(crate) mod code;
pub(crate) mod imports;
pub(crate) mod logic;
pub(crate) mod options;
mod prepare;
pub(crate) mod print;
pub(crate) mod script;
mod setting;
pub(crate) mod strings;
mod walk;

use pentaform_schema::{
    Decl, EnumId, FunctionId, Literal, Model, ObjectId, Owner, ResourceId, Type, UnionId,
};

pub use self::print::{Frame, StandIn};

#[derive(Debug, Clone, Default)]
pub struct Program {
    pub settings: Vec<Setting>,
    /// A condition refers only to those before it.
    pub conditions: Vec<Condition>,
    /// A step refers only to those before it.
    pub steps: Vec<Step>,
    pub outputs: Vec<StackOutput>,
}

/// A position in [`Program::settings`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SettingId(pub usize);

/// A stack setting, read as one type. A key that is used as two types is here twice.
#[derive(Debug, Clone)]
pub struct Setting {
    pub key: String,
    /// `Bool`, `Int`, `Number`, `String`, or `Any` for a structured one.
    pub ty: Type,
    /// Of that type, and never null.
    pub default: Option<serde_json::Value>,
    /// With no default: whether it must be set. If not, it may be absent.
    pub required: bool,
    pub secret: bool,
    pub description: Option<String>,
}

/// A position in [`Program::conditions`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConditionId(pub usize);

#[derive(Debug, Clone)]
pub struct Condition {
    pub name: String,
    pub test: Test,
}

/// It reads only settings that are scalar and not secret, so it is known when the program starts.
#[derive(Debug, Clone)]
pub enum Test {
    Always(bool),
    Named(ConditionId),
    /// Of a setting that may be absent.
    IsSet(SettingId),
    /// The literal has the setting's type. False if the setting is absent.
    Is(SettingId, Literal),
    /// Two settings of one type are equal, or both absent.
    Same(SettingId, SettingId),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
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
    pub options: Options,
    /// The step is made only if this holds. Using one that was not made fails the program, except
    /// in `depends_on`, which passes over it.
    pub condition: Option<ConditionId>,
    /// Its line in the file that it was read from; 0 if there is none.
    pub line: usize,
}

/// A call has only `parent`, `provider` and `depends_on`. Paths have the schema's names.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    pub parent: Option<StepId>,
    pub provider: Option<StepId>,
    pub depends_on: Vec<StepId>,
    pub deleted_with: Option<StepId>,
    pub protect: Option<bool>,
    pub create_before_delete: bool,
    pub retain_on_delete: bool,
    pub import: Option<String>,
    pub ignore_changes: Vec<String>,
    pub replace_on_changes: Vec<String>,
    pub additional_secret_outputs: Vec<String>,
    /// Earlier logical names.
    pub aliases: Vec<String>,
    /// In seconds: for a create, an update and a delete.
    pub timeouts: [Option<u64>; 3],
}

#[derive(Debug, Clone)]
pub enum Action {
    Declare(ResourceId),
    /// Reads the existing resource with this id. The step has no inputs.
    Find(ResourceId, Box<Expr>),
    /// A function in its output form, or a method.
    Call(FunctionId),
}

#[derive(Debug, Clone)]
pub struct Field {
    /// A position among the owner's properties, and so among [`Names::properties`](crate::names::Names::properties).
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
    /// Where `ty` is `Any`, so is that of each element, here and in a map.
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
    /// An output of an earlier step. It has type `ty`, unless that is `Any`.
    Read(Read),
    /// An earlier resource's id.
    Id(StepId),
    /// It has type `ty`, unless that is `Any`. If it is absent, so is the value.
    Setting(SettingId),
    StackName,
    ProjectName,
    /// Text joined from strings, numbers and booleans, each with its own `ty`, or from values of `Any`.
    Format(Vec<Expr>),
    /// The strings of a list that is not a literal, with this between them.
    Join(String, Box<Expr>),
    /// A value of `Any` as JSON text.
    Json(Box<Expr>),
    Secret(Box<Expr>),
    /// An element or entry of a value of `Any`, itself `Any`. No key is a `Key::Property`.
    Part(Box<Expr>, Vec<Key>),
    /// An output or setting, under its own `ty`, in a place of another. The engine checks it.
    Cast(Box<Expr>),
    If(ConditionId, Box<Expr>, Box<Expr>),
    /// The arm that a plain `String` setting names. With no such arm the program fails.
    Match(SettingId, Vec<(String, Expr)>),
    /// Only as a branch of an `If` that is the value of a field or a map entry, which it leaves unset.
    Absent,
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
    pub value: Expr,
    pub condition: Option<ConditionId>,
    /// Whether it goes through an `apply` that returns its argument, and so through the language's
    /// own types.
    pub through_apply: bool,
}

impl Step {
    /// A step with no receiver, options or condition.
    pub fn new(name: impl Into<String>, action: Action, inputs: Vec<Field>) -> Step {
        Step {
            name: name.into(),
            action,
            receiver: None,
            inputs,
            options: Options::default(),
            condition: None,
            line: 0,
        }
    }

    /// Whose properties `inputs` are.
    pub fn owner(&self) -> Owner {
        match self.action {
            Action::Declare(id) | Action::Find(id, _) => Owner::Inputs(id),
            Action::Call(id) => Owner::Arguments(id),
        }
    }

    /// The value that it gives the property at this position.
    pub(crate) fn input(&self, property: usize) -> Option<&Expr> {
        let field = self.inputs.iter().find(|it| it.property == property)?;
        Some(&field.value)
    }

    pub fn decl(&self) -> Decl {
        match self.action {
            Action::Declare(id) | Action::Find(id, _) => Decl::Resource(id),
            Action::Call(id) => Decl::Function(id),
        }
    }
}

impl Options {
    /// Each operation that has a limit, with that in seconds.
    pub fn timeouts(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let limits = ["create", "update", "delete"]
            .into_iter()
            .zip(self.timeouts);
        limits.filter_map(|(operation, limit)| Some((operation, limit?)))
    }
}

impl Expr {
    pub fn new(ty: Type, form: Form) -> Expr {
        Expr { ty, form }
    }
}

impl Asset {
    /// What the cores of TypeScript, Python and Go call its kind, and what it is made from.
    pub(crate) fn source(&self) -> (&'static str, &str) {
        match self {
            Asset::Text(text) => ("StringAsset", text),
            Asset::Path(path) => ("FileAsset", path),
            Asset::Uri(uri) => ("RemoteAsset", uri),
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
        match (read.path.last(), &self.steps[read.step.0].action) {
            (Some(access), _) => access.ty.clone(),
            (None, Action::Declare(id) | Action::Find(id, _)) => Type::Resource(*id),
            (None, Action::Call(id)) => model[*id].result.clone().unwrap_or(Type::Any),
        }
    }
}
