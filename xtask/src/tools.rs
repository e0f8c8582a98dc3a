//! The pinned tools that the tests run, installed into `.tools`. It needs only Python 3.10.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{run, stage};

const RATTLER: &str = "py-rattler==0.30.0";

/// Folders of conda-forge packages. One folder cannot hold two versions of a package.
const CONDA: &[(&str, &[&str])] = &[
    (
        "languages",
        &[
            "dotnet-sdk=10.0.401",
            "go-nocgo=1.26.3",
            "nodejs=22.22.3",
            "python=3.11",
            "pip",
        ],
    ),
    (
        "providers",
        &[
            "opentofu=1.11.5",
            "terraform-provider-aws=6.46.0",
            "terraform-provider-kubernetes=3.1.0",
            "terraform-provider-local=2.9.0",
            "terraform-provider-random=3.9.0",
            "terraform-provider-time=0.14.0",
            "terraform-provider-tls=4.3.0",
        ],
    ),
    // On no search path, so that only the test of upgrades finds it.
    ("old-providers", &["terraform-provider-random=3.1.0"]),
    ("gopls", &["gopls=0.20.0"]),
    ("kubernetes", &["etcd=3.4.16", "kubernetes-server=1.34.3"]),
];

/// Only where the user's own Rust lacks clippy or rustfmt.
const RUST: &str = "rust=1.95.0";

const PYPI: &[&str] = &["moto[server]==5.2.7", "mypy==2.5.0", "ruff==0.17.8"];
/// For the Pulumi plugin that the tests run. It is on no `PATH`.
const PULUMI: &[&str] = &["pulumi==3.272.0"];
/// For the Terraform plugin that the tests run. It is on no `PATH`.
const GRPC: &[&str] = &["grpcio==1.86.1", "msgpack==1.2.4"];
/// Alibaba's own client, which the stand-in for ROS is checked with. It is on no `PATH`.
const ALIBABA: &[&str] = &[
    "alibabacloud-credentials==1.0.12",
    "alibabacloud-ros20190910==3.7.0",
    "alibabacloud-tea-openapi==0.4.6",
];
/// For the tests of Python projects: their users' tools and build backends. They are on no `PATH`.
const PACKAGING: &[&str] = &[
    "flit_core==4.2.0",
    "hatchling==1.33.0",
    "pytest==9.2.0",
    "uv==0.13.15",
];
/// The type checker of most editors. It is on no `PATH`.
const PYRIGHT: &[&str] = &["pyright@1.1.414"];
const NPM: &[&str] = &[
    "@biomejs/biome@2.6.11",
    "@types/node@22.20.8",
    "typescript@5.9.3",
];
/// Drives the system's Chromium. It is on no `PATH`.
const BROWSER: &[&str] = &["playwright-core@1.64.1"];

/// No telemetry, update checks, metadata look-ups or daemons that outlive a build.
const QUIET: &[(&str, &str)] = &[
    ("AWS_EC2_METADATA_DISABLED", "true"),
    ("CGO_ENABLED", "0"),
    ("CHECKPOINT_DISABLE", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_USE_MSBUILD_SERVER", "0"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    ("KUBECONFIG", "/dev/null"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("NPM_CONFIG_UPDATE_NOTIFIER", "false"),
    ("NUGET_CERT_REVOCATION_MODE", "offline"),
    ("NuGetAudit", "false"),
    ("PENTAFORM_REGISTRY", "off"),
    ("PIP_DISABLE_PIP_VERSION_CHECK", "1"),
    ("UseSharedCompilation", "false"),
];

pub struct Tools {
    pub dir: PathBuf,
    /// Put in front of `PATH`.
    path: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

pub fn install() -> Result<Tools> {
    let dir = crate::root().join(".tools");
    fs::create_dir_all(&dir)?;
    let mut tools = Tools::at(dir.canonicalize()?);
    tools.once("rattler", &[RATTLER], |folder| {
        tools.venv(folder, "python3", &[RATTLER])
    })?;
    for (name, packages) in CONDA {
        tools.once(name, packages, |folder| tools.conda(folder, packages))?;
    }
    if !["clippy", "fmt"].into_iter().all(has_cargo_command) {
        tools.once("rust", &[RUST], |folder| tools.conda(folder, &[RUST]))?;
        tools.path.push(tools.dir.join("rust/bin"));
    }
    for (name, packages) in [
        ("python", PYPI),
        ("pulumi", PULUMI),
        ("grpc", GRPC),
        ("alibaba", ALIBABA),
        ("packaging", PACKAGING),
    ] {
        tools.python_packages(name, packages)?;
    }
    tools.node_packages("node", NPM)?;
    tools.node_packages("browser", BROWSER)?;
    tools.node_packages("pyright", PYRIGHT)?;
    fs::write(tools.dir.join("env.sh"), tools.script())?;
    install_chromium()?;
    Ok(tools)
}

/// The one tool that comes from the system: Debian's build, which only root can install.
fn install_chromium() -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = |name| env::split_paths(&path).any(|folder| folder.join(name).is_file());
    if is_on_path("chromium") {
        return Ok(());
    }
    let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
    ensure!(
        is_root && is_on_path("apt-get"),
        "the test of the reference docs needs `chromium` on PATH; on Debian, run `sudo apt-get install chromium`"
    );
    stage("installing chromium", || {
        let apt = |arguments: &str| {
            let mut command = Command::new("apt-get");
            command.env("DEBIAN_FRONTEND", "noninteractive");
            run(command.args(arguments.split(' ')))
        };
        apt("update -qq")?;
        apt("install -qq --no-install-recommends chromium")
    })
}

fn has_cargo_command(name: &str) -> bool {
    let mut probe = Command::new("cargo");
    let probe = probe
        .args([name, "--version"])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    probe.status().is_ok_and(|status| status.success())
}

impl Tools {
    fn at(dir: PathBuf) -> Tools {
        let folders = [
            ("DOTNET_CLI_HOME", "dotnet-home"),
            ("DOTNET_ROOT", "languages/lib/dotnet"),
            ("PENTAFORM_PLUGIN_PATH", "providers/plugins"),
            ("PENTAFORM_TOOLS", ""),
        ];
        let folders = folders.map(|(name, folder)| (name, dir.join(folder).into_os_string()));
        let quiet = QUIET.iter().map(|(name, value)| (*name, value.into()));
        let path = [
            "python/bin",
            "node/node_modules/.bin",
            "languages/lib/dotnet",
            "languages/bin",
            "providers/bin",
            "kubernetes/bin",
        ];
        Tools {
            path: path.map(|folder| dir.join(folder)).into(),
            variables: quiet.chain(folders).collect(),
            dir,
        }
    }

    /// A command that runs in the repository's folder and finds the tools.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = self
            .path
            .iter()
            .cloned()
            .chain(env::split_paths(&inherited));
        let mut command = Command::new(program);
        command
            .current_dir(crate::root())
            .envs(self.variables.iter().cloned())
            .env("PATH", env::join_paths(path).unwrap_or(inherited.clone()));
        command
    }

    /// Installs a folder anew unless it has been installed, to the end, with these packages.
    pub fn once(
        &self,
        name: &str,
        packages: &[&str],
        work: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let folder = self.dir.join(name);
        let stamp = self.dir.join(format!("{name}.installed"));
        // Installed scripts hold their own path, so a moved folder is stale too.
        let wanted = format!("{}\n{}\n", folder.display(), packages.join("\n"));
        if folder.exists() && fs::read_to_string(&stamp).is_ok_and(|found| found == wanted) {
            return Ok(());
        }
        stage(&format!("installing {}", packages.join(" ")), || {
            fs::write(&stamp, "")?;
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            work(&folder)?;
            Ok(fs::write(&stamp, wanted)?)
        })
    }

    /// A virtual environment of the pinned Python.
    pub fn python_packages(&self, name: &str, packages: &[&str]) -> Result<PathBuf> {
        let python = self.dir.join("languages/bin/python3");
        self.once(name, packages, |folder| self.venv(folder, python, packages))?;
        Ok(self.dir.join(name))
    }

    /// A folder with a `node_modules`.
    pub fn node_packages(&self, name: &str, packages: &[&str]) -> Result<PathBuf> {
        let flags = "install --no-audit --no-fund --no-package-lock --prefix".split(' ');
        self.once(name, packages, |folder| {
            run(self.command("npm").args(flags).arg(folder).args(packages))
        })?;
        Ok(self.dir.join(name))
    }

    fn venv(&self, folder: &Path, python: impl AsRef<OsStr>, packages: &[&str]) -> Result<()> {
        run(Command::new(python).args(["-m", "venv"]).arg(folder)).context(
            "Python 3.10 or later, with its venv module, is needed to install the tools",
        )?;
        let flags = ["install", "--quiet", "--no-compile"];
        run(self
            .command(folder.join("bin/pip"))
            .args(flags)
            .args(packages))
    }

    fn conda(&self, folder: &Path, packages: &[&str]) -> Result<()> {
        let mut python = self.command(self.dir.join("rattler/bin/python"));
        run(python
            .arg("xtask/src/conda_install.py")
            .arg(folder)
            .args(packages))
    }

    fn script(&self) -> String {
        let quoted = |text: &OsStr| format!("'{}'", text.to_string_lossy().replace('\'', r"'\''"));
        let mut script = "# Written by `cargo xtask tools`.\n".to_owned();
        for (name, value) in &self.variables {
            script += &format!("export {name}={}\n", quoted(value));
        }
        let path: Vec<String> = self
            .path
            .iter()
            .map(|folder| quoted(folder.as_os_str()))
            .collect();
        script + &format!("export PATH={}:\"$PATH\"\n", path.join(":"))
    }
}
