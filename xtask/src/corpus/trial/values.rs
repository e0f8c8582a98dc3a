//! Makes steps with values for their inputs, and keeps track of what those have covered.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_codegen::layout::declaration_in;
use pentaform_codegen::program::{self, Expr, Field, Form, Step, StepId};
use pentaform_runtime::Value;
use pentaform_schema::limited;
use pentaform_schema::{
    Decl, EnumId, FunctionId, Limits, Literal, Model, ObjectId, Owner, Property, ResourceId, Type,
    UnionId,
};

use super::awkward::{self, KEYS};
use super::tags::set_tag;

/// A step that has made this many values goes on with only what is required.
const VALUES_IN_A_STEP: usize = 1500;
/// Likewise below this many objects and collections; the engine takes 50.
const DEEPEST: usize = 24;
const LONGEST_LIST: usize = 32;

/// Which optional properties a step sets, and to what.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Every input, and inside them all that is not yet covered.
    Full,
    /// Only what leads to something that is not yet covered.
    Rest,
    /// Every input, to false, 0 or empty.
    Zero,
    /// Only objects that have defaults, which are left to apply.
    Hollow,
    Least,
}

/// What a step does and, for a method, on which resource.
pub type Subject = (Action, Option<StepId>);

/// What a trial's step does. None looks a resource up.
#[derive(Clone, Copy)]
pub enum Action {
    Declare(ResourceId),
    Call(FunctionId),
}

impl Action {
    pub fn of(step: &Step) -> Action {
        match step.action {
            program::Action::Declare(id) | program::Action::Find(id, _) => Action::Declare(id),
            program::Action::Call(id) => Action::Call(id),
        }
    }
}

impl From<Action> for program::Action {
    fn from(action: Action) -> program::Action {
        match action {
            Action::Declare(id) => program::Action::Declare(id),
            Action::Call(id) => program::Action::Call(id),
        }
    }
}

pub struct Maker<'a> {
    model: &'a Model,
    tag: &'a str,
    /// Those of the program that is being made.
    pub steps: Vec<Step>,
    /// The step that stands for a resource type where that program refers to one.
    referents: BTreeMap<ResourceId, StepId>,
    /// Properties of objects, members of enums and variants of unions, by their positions.
    covered: BTreeSet<(Decl, usize)>,
    /// The types of maps that have had every awkward key.
    keyed: BTreeSet<Type>,
    /// What is being made, outermost first.
    inside: Vec<Decl>,
    depth: usize,
    style: Style,
    fuel: usize,
    /// How many have been made of each type.
    serials: BTreeMap<Type, usize>,
    named: usize,
}

impl<'a> Maker<'a> {
    pub fn new(model: &'a Model, tag: &'a str) -> Maker<'a> {
        Maker {
            model,
            tag,
            steps: Vec::new(),
            referents: BTreeMap::new(),
            covered: BTreeSet::new(),
            keyed: BTreeSet::new(),
            inside: Vec::new(),
            depth: 0,
            style: Style::Least,
            fuel: 0,
            serials: BTreeMap::new(),
            named: 0,
        }
    }

    /// Ends a program.
    pub fn take_steps(&mut self) -> Vec<Step> {
        self.referents.clear();
        std::mem::take(&mut self.steps)
    }

    /// Whether anything that these properties lead to is still to be covered.
    pub fn has_more(&self, owner: Owner) -> bool {
        let mut properties = self.model.properties(owner).iter();
        properties.any(|it| is_settable(it) && self.is_wanted(&it.ty))
    }

    pub fn coverage(&self) -> usize {
        self.covered.len()
    }

    /// `None` if a required input has no value, as a type that requires itself has none.
    pub fn inputs(&mut self, owner: Owner, style: Style) -> Option<Vec<Field>> {
        let outer = (self.style, self.fuel, self.depth);
        (self.style, self.fuel, self.depth) = (style, VALUES_IN_A_STEP, 0);
        let fields = self.fields(owner);
        (self.style, self.fuel, self.depth) = outer;
        fields
    }

    pub fn add(&mut self, (action, receiver): Subject, inputs: Vec<Field>) -> StepId {
        self.named += 1;
        self.steps.push(Step {
            receiver,
            ..Step::new(
                format!("{}step{}", self.tag, self.named),
                action.into(),
                inputs,
            )
        });
        StepId(self.steps.len() - 1)
    }

    fn fields(&mut self, owner: Owner) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        for (position, property) in self.model.properties(owner).iter().enumerate() {
            let is_needed = is_needed(property);
            if !is_settable(property) || !(is_needed || self.sets(owner, position, fields.len())) {
                continue;
            }
            if let Owner::Object(id) = owner {
                self.cover(Decl::Object(id), position);
            }
            match self.value(&property.ty, property.limits.as_deref()) {
                Some(value) => fields.push(Field {
                    property: position,
                    value,
                }),
                None if is_needed => return None,
                None => {}
            }
        }
        Some(fields)
    }

    /// Whether to set an optional property, after `set` others of its owner.
    fn sets(&self, owner: Owner, position: usize, set: usize) -> bool {
        let ty = &self.model.properties(owner)[position].ty;
        let object = match declaration_in(ty) {
            Some(Decl::Object(id)) => Some(&self.model[id]),
            _ => None,
        };
        match (self.style, owner) {
            (Style::Least, _) => false,
            (Style::Full | Style::Zero, Owner::Inputs(_) | Owner::Arguments(_)) => true,
            _ if self.is_spent() => false,
            (Style::Zero, _) => object.is_none(),
            (Style::Hollow, _) => {
                let mut properties = object.iter().flat_map(|it| &it.properties);
                self.depth < 2 && properties.any(|it| it.default.is_some())
            }
            (_, Owner::Object(id)) if !self.covered.contains(&(Decl::Object(id), position)) => true,
            // An object that has been covered is still more than `{}`.
            (_, Owner::Object(_)) if set == 0 && declaration_in(ty).is_none() => true,
            _ => self.is_wanted(ty),
        }
    }

    fn is_spent(&self) -> bool {
        self.fuel == 0 || self.depth >= DEEPEST
    }

    fn cover(&mut self, decl: Decl, position: usize) {
        if matches!(self.style, Style::Full | Style::Rest) {
            self.covered.insert((decl, position));
        }
    }

    /// Whether `ty` leads to something uncovered, other than through what is being made.
    fn is_wanted(&self, ty: &Type) -> bool {
        if !matches!(self.style, Style::Full | Style::Rest) && self.depth > 0 {
            return false;
        }
        let mut seen = BTreeSet::from_iter(self.inside.iter().copied());
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let Some(decl) = declaration_in(ty).filter(|&decl| seen.insert(decl)) else {
                continue;
            };
            let parts: Vec<(usize, &Type)> = match decl {
                Decl::Object(id) => (self.model[id].properties.iter().enumerate())
                    .filter(|(_, property)| is_settable(property))
                    .map(|(position, property)| (position, &property.ty))
                    .collect(),
                Decl::Union(id) => {
                    (self.model[id].variants.iter().map(|it| &it.ty).enumerate()).collect()
                }
                Decl::Enum(id) => (0..self.model[id].members.len())
                    .map(|position| (position, &self.model[id].base))
                    .collect(),
                Decl::Resource(_) | Decl::Function(_) => continue,
            };
            if (parts.iter()).any(|(position, _)| !self.covered.contains(&(decl, *position))) {
                return true;
            }
            pending.extend(parts.into_iter().map(|(_, ty)| ty));
        }
        false
    }

    fn serial(&mut self, ty: &Type) -> usize {
        let next = self.serials.entry(ty.clone()).or_default();
        *next += 1;
        *next - 1
    }

    fn value(&mut self, ty: &Type, limits: Option<&Limits>) -> Option<Expr> {
        self.fuel = self.fuel.saturating_sub(1);
        let (serial, is_zero) = (self.serial(ty), self.style == Style::Zero);
        let form = match ty {
            // Parities of serials' bits have no period, so neighbours and their swaps differ often.
            Type::Bool => Form::Literal(Literal::Bool(!is_zero && serial.count_ones() % 2 == 0)),
            Type::Int if is_zero => Form::Literal(Literal::Int(0)),
            Type::Int => Form::Literal(Literal::Int(awkward::integer(serial))),
            Type::Number if is_zero => Form::Literal(Literal::Number(0.0)),
            Type::Number => Form::Literal(Literal::Number(awkward::number(serial))),
            Type::String if is_zero => Form::Literal(Literal::String(String::new())),
            Type::String => Form::Literal(Literal::String(awkward::text(serial))),
            Type::Any if limits.is_some() => {
                let scalars = [Literal::String(awkward::text(serial)), Literal::Int(1)];
                let scalar = (scalars.into_iter()).find_map(|it| limited(limits?, it, serial))?;
                Form::Untyped(Value::from(&scalar).to_json())
            }
            Type::Any if is_zero => Form::Untyped(awkward::untyped_zero(serial)),
            // A provider's settings are of this style, and TOML has no null.
            Type::Any if self.style == Style::Least => Form::Untyped(awkward::text(serial).into()),
            Type::Any => Form::Untyped(awkward::untyped(serial)),
            Type::Asset => awkward::asset(serial),
            Type::Archive => awkward::archive(serial),
            Type::List(element) => Form::List(self.elements(element, 2, limits)?),
            Type::Map(element) => self.map(element, serial, limits)?,
            Type::Enum(id) => self.member(*id, serial, limits)?,
            Type::Object(id) => self.within(Decl::Object(*id), |it| it.object(*id))?,
            Type::Union(id) => {
                self.within(Decl::Union(*id), |it| it.variant(*id, serial, limits))?
            }
            Type::Resource(id) => Form::Resource(self.referent(*id)?),
        };
        let form = match (form, limits) {
            (Form::Literal(it), Some(limits)) => Form::Literal(limited(limits, it, serial)?),
            (form, _) => form,
        };
        let ty = ty.clone();
        Some(Expr { ty, form })
    }

    /// A type may be inside itself once.
    fn within<T>(&mut self, decl: Decl, make: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.inside.iter().filter(|&&it| it == decl).count() > 1 {
            return None;
        }
        self.inside.push(decl);
        self.depth += 1;
        let made = make(self);
        self.depth -= 1;
        self.inside.pop();
        made
    }

    /// `scalars` of them, or one that is larger, and more while they cover something.
    fn elements(
        &mut self,
        element: &Type,
        scalars: usize,
        limits: Option<&Limits>,
    ) -> Option<Vec<Expr>> {
        let least = match element {
            _ if self.style == Style::Zero || self.is_spent() => 0,
            Type::List(_) | Type::Map(_) | Type::Object(_) | Type::Union(_) => 1,
            _ => scalars,
        };
        let allowed = |count| limits.map_or(count, |it| it.nearest_length(count));
        let (least, most) = (allowed(least), allowed(LONGEST_LIST));
        let mut items = Vec::new();
        self.depth += 1;
        let mut is_gaining = least > 0;
        while items.len() < least || (is_gaining && items.len() < most && self.is_wanted(element)) {
            let before = self.coverage();
            let Some(item) = self.value(element, limits.and_then(|it| it.items.as_deref())) else {
                break;
            };
            items.push(item);
            is_gaining = self.coverage() > before && !self.is_spent();
        }
        self.depth -= 1;
        (allowed(items.len()) == items.len()).then_some(items)
    }

    fn map(&mut self, element: &Type, serial: usize, limits: Option<&Limits>) -> Option<Form> {
        let is_first = self.style == Style::Full && self.keyed.insert(element.clone());
        let values = self.elements(element, if is_first { KEYS.len() } else { 2 }, limits)?;
        let entries = values.into_iter().enumerate().map(|(position, value)| {
            let key = KEYS[(2 * serial + position) % KEYS.len()];
            let again = "+".repeat(position / KEYS.len());
            (format!("{key}{again}"), value)
        });
        Some(Form::Map(entries.collect()))
    }

    fn member(&mut self, id: EnumId, serial: usize, limits: Option<&Limits>) -> Option<Form> {
        let members = &self.model[id].members;
        let chosen = match self.style {
            Style::Zero => members.iter().position(|member| match &member.value {
                Literal::Bool(flag) => !flag,
                Literal::Int(integer) => *integer == 0,
                Literal::Number(number) => *number == 0.0,
                Literal::String(text) => text.is_empty(),
            }),
            _ => (0..members.len()).find(|&it| !self.covered.contains(&(Decl::Enum(id), it))),
        };
        let position = chosen.unwrap_or(serial % members.len());
        self.cover(Decl::Enum(id), position);
        let fits =
            |&it: &usize| limits.is_none_or(|own| own.check_scalar(&members[it].value).is_ok());
        let position = [position].into_iter().chain(0..members.len()).find(fits)?;
        Some(Form::Member(id, position))
    }

    fn object(&mut self, id: ObjectId) -> Option<Form> {
        Some(Form::Object(id, self.fields(Owner::Object(id))?))
    }

    fn variant(&mut self, id: UnionId, serial: usize, limits: Option<&Limits>) -> Option<Form> {
        let (union, decl) = (&self.model[id], Decl::Union(id));
        let mut order = Vec::from_iter(0..union.variants.len());
        order.rotate_left(serial % union.variants.len());
        order.sort_by_cached_key(|&position| {
            let is_wanted = self.is_wanted(&union.variants[position].ty);
            (self.covered.contains(&(decl, position)), !is_wanted)
        });
        order.into_iter().find_map(|position| {
            self.cover(decl, position);
            let variant = &union.variants[position];
            let mut value = self.value(&variant.ty, limits)?;
            match (&mut value.form, &union.discriminator) {
                (Form::Literal(Literal::String(text)), _)
                    if !text.is_empty() && limits.is_none() =>
                {
                    *text = awkward::numeral(self.serial(&Type::String));
                }
                (Form::Object(object, fields), Some(name)) if !variant.tags.is_empty() => {
                    let tag = &variant.tags[serial % variant.tags.len()];
                    set_tag(self.model, (*object, fields), name, tag)?;
                }
                _ => {}
            }
            Some(Form::Variant(id, position, Box::new(value)))
        })
    }

    fn referent(&mut self, id: ResourceId) -> Option<StepId> {
        if !self.referents.contains_key(&id) {
            let least = |it: &mut Self| it.inputs(Owner::Inputs(id), Style::Least);
            let inputs = self.within(Decl::Resource(id), least)?;
            let step = self.add((Action::Declare(id), None), inputs);
            self.referents.insert(id, step);
        }
        Some(self.referents[&id])
    }
}

fn is_settable(property: &Property) -> bool {
    property.constant.is_none() && !property.output_only
}

/// A variable that happens to be set must not decide a value, and one that is unset gives none.
pub fn is_needed(property: &Property) -> bool {
    let mut variables = property.default_env.iter();
    is_settable(property)
        && ((property.required && property.default.is_none())
            || variables.any(|name| std::env::var_os(name).is_some()))
}
