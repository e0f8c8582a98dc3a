//! Holds what comes from the wire to the schema and to the nodes that were sent before it.

use std::sync::Arc;

use super::declaration::{self, Declaration, Identity};
use super::expr::{Expr, NodeId};
use super::graph::Graph;
use super::message::{Options, WireOp};
use super::node::{Invocation, Op};
use crate::Value;
use crate::catalog::Catalog;

/// What a core writes where its language turns an output into text.
pub(super) const OUTPUT_AS_TEXT: &str = "<pentaform.Output";

impl Graph {
    pub(super) fn bind(
        &self,
        catalog: &Catalog,
        op: WireOp,
        depends_on: &mut Vec<NodeId>,
    ) -> Result<(Op, Vec<NodeId>), String> {
        let identity = |op: fn(NodeId) -> Op, mut resource| {
            self.adopt_resource(&mut resource)?;
            Ok((op(resource), vec![resource]))
        };
        match op {
            WireOp::Id { resource } => identity(Op::Id, resource),
            WireOp::Urn { resource } => identity(Op::Urn, resource),
            WireOp::Reference { resource } => identity(Op::Reference, resource),
            WireOp::Pure(mut pure) => {
                let operands = self.adopt(pure.operands_mut())?;
                Ok((Op::Pure(pure), operands))
            }
            WireOp::Apply { mut of } => {
                let operands = self.adopt([&mut of])?;
                Ok((Op::Apply(of), operands))
            }
            WireOp::Invoke {
                token,
                mut args,
                mut options,
            } => {
                let function = catalog.function(&token)?;
                let mut operands = self.adopt(args.values_mut())?;
                self.adopt_options(&mut options)?;
                let receiver = match args.get("__self__") {
                    Some(Expr::Node(node)) if matches!(self[*node].op, Op::Reference(_)) => {
                        self[*node].operands.first().copied()
                    }
                    _ => None,
                };
                // A parent only lends its provider: a function does not wait for it.
                options.parent = options.parent.or(receiver);
                let package = catalog.model[function].header.package;
                let provider = declaration::provider(catalog, self, package, &options)?;
                operands.extend(provider);
                *depends_on = options.depends_on;
                let invocation = Invocation {
                    function,
                    arguments: args,
                    provider,
                };
                Ok((Op::Invoke(invocation), operands))
            }
            WireOp::Resource(mut wire) => {
                let mut operands = self.adopt(wire.inputs.values_mut().chain(&mut wire.lookup))?;
                self.adopt_options(&mut wire.options)?;
                depends_on.clone_from(&wire.options.depends_on);
                let declared = Declaration::new(catalog, self, wire)?;
                operands.extend(declared.provider.iter().chain(&declared.deleted_with));
                Ok((Op::Resource(Arc::new(declared)), operands))
            }
            WireOp::Component {
                token,
                name,
                mut options,
            } => {
                self.adopt_options(&mut options)?;
                let identity = Identity::of_component(catalog, self, &token, &name, &options)?;
                *depends_on = options.depends_on;
                Ok((Op::Component(identity), Vec::new()))
            }
        }
    }

    /// Renumbers the nodes in expressions from the wire, and lists them.
    pub(super) fn adopt<'a>(
        &self,
        exprs: impl IntoIterator<Item = &'a mut Expr>,
    ) -> Result<Vec<NodeId>, String> {
        let mut operands = Vec::new();
        for leaf in exprs.into_iter().flat_map(Expr::leaves_mut) {
            match leaf {
                Expr::Node(id) => {
                    *id = self.find(*id)?;
                    operands.push(*id);
                }
                Expr::Literal(Value::String(text)) if text.contains(OUTPUT_AS_TEXT) => {
                    return Err("an output was turned into text before it had a value; \
                                build the text with `format` or `json`"
                        .to_owned());
                }
                // State's form has it, and no run could ever apply it.
                Expr::Literal(value) if !value.is_known() => {
                    return Err("a program cannot send an unknown value".to_owned());
                }
                _ => {}
            }
        }
        Ok(operands)
    }

    pub(super) fn adopt_resource(&self, id: &mut NodeId) -> Result<(), String> {
        *id = self.find(*id)?;
        self.identity(*id).map(drop)
    }

    fn adopt_options(&self, options: &mut Options) -> Result<(), String> {
        let single = [
            &mut options.parent,
            &mut options.provider,
            &mut options.deleted_with,
        ];
        let former = options.aliases.iter_mut().map(|alias| &mut alias.parent);
        let all = single.into_iter().chain(former).flatten();
        all.chain(&mut options.depends_on)
            .chain(&mut options.providers)
            .try_for_each(|id| self.adopt_resource(id))
    }
}
