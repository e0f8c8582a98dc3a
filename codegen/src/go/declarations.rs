//! Lowers a declaration to items: resources and functions here, types in `types`.

use pentaform_schema::{Decl, FunctionId, Owner, PackageId, ResourceId, ResourceKind};

use super::items::{Call, Item};
use super::rules::{ARGS, NEW, OUTPUT};
use super::signatures::look_ups;
use super::source::Source;
use super::types::quoted;

impl Source<'_> {
    /// All that a declaration has in its own module.
    pub(super) fn public_items(&mut self, decl: Decl) -> Vec<Item> {
        let mut items = match self.cycles.is_moved(decl) {
            true => self.aliases(decl),
            false => self.definitions(decl),
        };
        match decl {
            Decl::Resource(id) => items.extend(self.constructors(id)),
            Decl::Function(id) => items.extend(self.function(id)),
            Decl::Enum(id) => items.push(self.constants(id)),
            Decl::Object(_) | Decl::Union(_) => {}
        }
        items
    }

    /// The types that other declarations can name, with their methods.
    pub(super) fn definitions(&mut self, decl: Decl) -> Vec<Item> {
        match decl {
            Decl::Resource(id) => self.resource(id),
            Decl::Object(id) => self.object(id),
            Decl::Enum(id) => vec![self.enum_type(id)],
            Decl::Union(id) => self.union(id),
            Decl::Function(_) => Vec::new(),
        }
    }

    /// An alias for each type among a declaration's [`Source::definitions`].
    fn aliases(&mut self, decl: Decl) -> Vec<Item> {
        let sdk = self.sdk;
        let own = sdk.names.declaration(decl);
        let mut derived = Vec::new();
        if matches!(decl, Decl::Object(_) | Decl::Union(_)) && sdk.is_input(decl) {
            derived.push((decl, ARGS, "an input of"));
        }
        if matches!(decl, Decl::Object(_)) && sdk.is_output(decl) {
            derived.push((decl, OUTPUT, "an output of"));
        }
        if let Decl::Resource(id) = decl {
            let methods = sdk.model[id].methods.iter().map(|it| it.function);
            let with_args = methods.filter(|&it| sdk.model[it].positional.is_none());
            derived.extend(with_args.map(|it| (Decl::Function(it), ARGS, "for a method of")));
        }
        let mut aliases = vec![(own, self.doc(decl).print(""))];
        aliases.extend(derived.into_iter().map(|(decl, pattern, role)| {
            let name = sdk.names.derived(decl, pattern);
            let doc = self.summary(decl, &format!("{name} is {role} [{own}]."));
            (name, doc)
        }));
        let aliases = aliases.into_iter().map(|(name, doc)| Item::Alias {
            doc,
            name: name.to_owned(),
            target: self.shared(sdk.names.module_of(decl), name),
        });
        aliases.collect()
    }

    fn resource(&mut self, id: ResourceId) -> Vec<Item> {
        self.use_raw();
        let (sdk, decl) = (self.sdk, Decl::Resource(id));
        let name = self.name(decl);
        let mut items = vec![Item::Resource {
            doc: self.doc(decl).print(""),
            name: name.clone(),
            base: base(sdk.model[id].kind),
            getters: self.getters(Owner::Outputs(id)),
        }];
        for (method, called) in sdk.model[id].methods.iter().zip(sdk.names.methods(id)) {
            let call = self.call(method.function, &format!("{name}.{called}"), &mut items);
            items.push(Item::Method {
                doc: self.doc(Decl::Function(method.function)).print(""),
                signature: self.method_signature(method.function, id, called),
                call,
            });
        }
        items
    }

    fn constructors(&mut self, id: ResourceId) -> Vec<Item> {
        self.use_raw();
        let (resource, decl) = (&self.sdk.model[id], Decl::Resource(id));
        let (own, new) = (self.name(decl), self.derived(decl, NEW));
        let token = quoted(&resource.header.token);
        let summary = format!("holds the inputs of [{new}].");
        let mut items = vec![
            self.args(decl, Owner::Inputs(id), &summary, None),
            Item::Constructor {
                doc: self.summary(decl, &format!("{new} declares a new [{own}].")),
                signature: self.constructor_signature(id),
                resource: own.clone(),
                base: base(resource.kind),
                token: token.clone(),
            },
        ];
        for (pattern, state) in look_ups(resource) {
            let name = self.derived(decl, pattern);
            let told = state.map_or("", |_| ", given what is known of it");
            let summary = format!("{name} reads an existing [{own}] without managing it{told}.");
            items.push(Item::Lookup {
                doc: self.summary(decl, &summary),
                signature: self.look_up_signature(id, pattern, state),
                resource: own.clone(),
                token: token.clone(),
                has_state: state.is_some(),
            });
        }
        items
    }

    fn function(&mut self, id: FunctionId) -> Vec<Item> {
        self.use_raw();
        let decl = Decl::Function(id);
        let (name, output_name) = (self.name(decl), self.derived(decl, OUTPUT));
        let summary = format!("{output_name} is [{name}] for arguments that are not known yet.");
        let mut items = Vec::new();
        let call = self.call(id, &name, &mut items);
        let [signature, output_signature] = self.function_signatures(id);
        items.push(Item::Function {
            doc: self.doc(decl).print(""),
            signature,
            output_doc: self.summary(decl, &summary),
            output_signature,
            result: (self.sdk.model[id].result.as_ref()).map(|ty| self.plain(ty)),
            call,
        });
        items
    }

    /// Adds the struct of the function's arguments to `items`, unless they are positional.
    fn call(&mut self, id: FunctionId, called: &str, items: &mut Vec<Item>) -> Call {
        let (function, decl) = (&self.sdk.model[id], Decl::Function(id));
        let args = if let Some(order) = &function.positional {
            let names = self.sdk.names.parameters(id);
            let inputs = order.iter().map(|&at| (&names[at], &function.inputs[at]));
            let entries = inputs.map(|(name, it)| format!("{}: {name}", quoted(&it.name)));
            let entries = entries.collect::<Vec<_>>().join(", ");
            format!("map[string]any{{{entries}}}")
        } else {
            let summary = format!("holds the arguments of [{called}].");
            items.push(self.args(decl, Owner::Arguments(id), &summary, None));
            "args".to_owned()
        };
        Call {
            token: quoted(&function.header.token),
            args,
            output: self.result_output(id),
        }
    }

    pub(super) fn config(&mut self, package: PackageId) -> Item {
        Item::Config {
            package: quoted(&self.sdk.model[package].name),
            getters: self.getters(Owner::Config(package)),
        }
    }
}

/// The struct of the core's `raw` package that a resource embeds.
fn base(kind: ResourceKind) -> &'static str {
    match kind {
        ResourceKind::Custom => "CustomResource",
        ResourceKind::Component => "ComponentResource",
        ResourceKind::Provider => "ProviderResource",
    }
}
