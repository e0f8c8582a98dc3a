//! The same work at one size and at ten times that. What is quadratic would take a hundred times.

use std::fs;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::engine::{NO_CHANGE, UP, forget};
use super::measure::{self, Cost};
use super::moto::Moto;
use super::{AWS, Bench, report};

pub fn run(bench: &Bench) -> Result<()> {
    report::work("Growth of Pentaform's own CPU, at ten times the size");
    for (what, module_size) in [
        ("resources, 10 a module", 10),
        ("resources in a module", usize::MAX),
    ] {
        compare(what, 500, |count| {
            fs::write(
                bench.work.join("grown.json"),
                schema(count, module_size).to_string(),
            )?;
            bench.median(|| {
                bench.discard("grown")?;
                measure::once(&mut bench.pentaform(&bench.work, "generate grown.json --out grown"))
            })
        })?;
    }

    let dir = bench.project("growth", "python", "host")?;
    let configure = |shape: &str, count: usize| {
        fs::write(
            dir.join("pentaform.dev.toml"),
            format!("shape = '{shape}'\ncount = {count}\n"),
        )
    };
    let lifetime = |run: &dyn Fn(&str) -> Result<Cost>| {
        forget(&dir)?;
        Ok(run(UP)?.then(run(NO_CHANGE)?).then(run("destroy --yes")?))
    };
    let run = |arguments: &str| measure::once(&mut bench.pentaform(&dir, arguments));
    for (what, shape) in [
        ("resources in a chain", "chain"),
        ("resources feeding one", "fan_in"),
        ("callbacks", "callbacks"),
        ("secrets and log lines", "secrets"),
    ] {
        compare(what, 1_000, |count| {
            configure(shape, count)?;
            bench.median(|| lifetime(&run))
        })?;
    }
    compare("runs, one after another", 30, |count| {
        forget(&dir)?;
        (0..count).try_fold(Cost::default(), |so_far, number| {
            configure("history", number)?;
            Ok(so_far.then(run(UP)?))
        })
    })?;

    run(&format!("add terraform:{AWS} --only rds.ParameterGroup"))?;
    let moto = Moto::start(bench)?;
    let run = |arguments: &str| measure::once(&mut moto.routed(bench.pentaform(&dir, arguments)));
    compare("blocks in a set", 500, |count| {
        configure("blocks", count)?;
        lifetime(&run)
    })
}

fn compare(what: &str, size: usize, cost: impl Fn(usize) -> Result<Cost>) -> Result<()> {
    let (small, large) = (cost(size)?.own_cpu, cost(size * 10)?.own_cpu);
    let (sizes, ratio) = (format!("{size} and {} {what}", size * 10), large / small);
    report::fact(format!(
        "{sizes:<42}{small:>7.2} s{large:>7.2} s{ratio:>7.1}x"
    ));
    Ok(())
}

/// Each resource has ten properties, one of them of a type of its own.
fn schema(resources: usize, module_size: usize) -> Value {
    let scalars = |count| {
        let property = |number| (format!("someProperty{number}"), json!({"type": "string"}));
        (0..count).map(property).collect::<Map<_, _>>()
    };
    let (mut declared, mut types) = (Map::new(), Map::new());
    for number in 0..resources {
        let token = format!("grown:part{}:Thing{number}", number / module_size);
        let mut properties = scalars(9);
        let detail = json!({"$ref": format!("#/types/{token}Detail")});
        properties.insert("detail".to_owned(), detail);
        let detail = json!({"type": "object", "properties": scalars(5)});
        types.insert(format!("{token}Detail"), detail);
        declared.insert(
            token,
            json!({"inputProperties": properties, "properties": properties}),
        );
    }
    json!({"name": "grown", "version": "1.0.0", "resources": declared, "types": types})
}
