//! All that is around the engine: a provider that gives back its inputs, and a user who agrees.

use std::sync::{Arc, LazyLock};

use pentaform_schema::{Decl, FunctionId, Model, Owner, ResourceId, Source};

use crate::provider::{Failure, Log, Object, Planned, Provider, ProviderFactory, Request};
use crate::report::{Event, Frontend, Plan};
use crate::{Catalog, Properties, Spelling, Value};

pub static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let schemas = [
        Source::new(
            "shop.yaml",
            include_str!("../../../cli/tests/cli/declarative/shop.yaml"),
        ),
        Source::new("fake.json", include_str!("../../tests/engine/fake.json")),
    ];
    let model = Arc::new(pentaform_schema::load(&schemas, &[]).into_model().unwrap());
    let factories = model.package_ids().map(|id| (id, Arc::new(Mirror) as _));
    Arc::new(Catalog::new(
        model.clone(),
        factories.collect(),
        Box::new(Upper(model)),
    ))
});

struct Upper(Arc<Model>);

impl Spelling for Upper {
    fn properties(&self, owner: Owner) -> Vec<String> {
        let properties = self.0.properties(owner).iter();
        properties.map(|it| it.name.to_uppercase()).collect()
    }

    fn declaration(&self, decl: Decl) -> String {
        self.0.header(decl).name.clone()
    }
}

pub struct Mirror;

impl Frontend for Mirror {
    fn event(&self, event: Event) {
        serde_json::to_string(&event).unwrap();
    }

    fn approve(&self, _plan: &Plan) -> bool {
        true
    }
}

impl ProviderFactory for Mirror {
    fn start(&self, config: &Properties, _log: Log) -> Result<Arc<dyn Provider>, Failure> {
        assert!(config.values().all(Value::is_known));
        Ok(Arc::new(Mirror))
    }

    fn key(&self, _resource: ResourceId, inputs: &Properties) -> Option<String> {
        inputs.get("path")?.as_str().map(str::to_owned)
    }
}

impl Provider for Mirror {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let forces = |name: &str| ["label", "path", "zone"].contains(&name);
        let change = request.change(request.changed_inputs(), forces);
        Ok(Planned::new(change, Value::Unknown, request.inputs.clone()))
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        assert!(request.inputs.values().all(Value::is_known));
        Ok(object(&request.name, &request.inputs))
    }

    fn delete(&self, _: ResourceId, _: &Object, _: Option<f64>) -> Result<(), Failure> {
        Ok(())
    }

    fn read(&self, _: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        Ok(Some(object.clone()))
    }

    fn find(&self, _: ResourceId, id: &str, hints: &Properties) -> Result<Option<Object>, Failure> {
        Ok(Some(object(id, hints)))
    }

    fn invoke(&self, _: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        assert!(arguments.values().all(Value::is_known));
        Ok(Value::Object(arguments.clone()))
    }
}

fn object(id: &str, outputs: &Properties) -> Object {
    Object {
        id: Some(id.to_owned()),
        outputs: outputs.clone(),
        ..Object::default()
    }
}
