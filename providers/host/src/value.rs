//! `Value`.

use pentaform_runtime::Properties;
use pentaform_runtime::provider::{Failure, Object, Planned, Request};

use crate::{Host, Kind, kept_id, object, outputs, planned};

pub struct KeptValue;

impl Kind for KeptValue {
    fn plan(&self, _host: &Host, request: &Request) -> Result<Planned, Failure> {
        let change = request.change(request.changed_inputs(), |_| false);
        Ok(planned(request, change, echoed(&request.inputs)))
    }

    fn apply(&self, _host: &Host, request: &Request) -> Result<Object, Failure> {
        Ok(object(kept_id(request)?, echoed(&request.inputs)))
    }
}

fn echoed(inputs: &Properties) -> Properties {
    let input = inputs.get("input").cloned().unwrap_or_default();
    outputs(inputs, [("output", input)])
}
