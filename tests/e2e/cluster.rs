//! A real kube-apiserver and etcd on loopback. No controller runs, so tests write status themselves.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use reqwest::blocking::Client;
use reqwest::{Certificate, Method};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const TOKEN: &str = "first-admin-token";
pub const SECOND_TOKEN: &str = "second-admin-token";
/// Of a user who may do nothing.
pub const POWERLESS_TOKEN: &str = "powerless-token";

const AUDIT_POLICY: &str = r#"{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [
    {"level": "Metadata", "users": ["admin"], "verbs": ["create", "update", "patch", "delete"],
     "omitStages": ["ResponseComplete"]}]}"#;

pub struct Cluster {
    pub endpoint: String,
    /// As PEM.
    pub certificate_authority: String,
    client: Client,
    servers: Servers,
}

struct Servers {
    processes: Vec<Child>,
    folder: TempDir,
    /// Keeps alive the thread that started them, as they end with it.
    _keeper: mpsc::Sender<()>,
}

impl Cluster {
    /// One cluster for the tests that run at the same time, so each keeps to names of its own.
    pub fn shared() -> Arc<Cluster> {
        static SHARED: Mutex<Weak<Cluster>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let cluster = shared.upgrade().unwrap_or_else(|| Cluster::start().into());
        *shared = Arc::downgrade(&cluster);
        cluster
    }

    pub fn start() -> Cluster {
        #[expect(deprecated, reason = "ring is the one provider that is built")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        let endpoint = format!("https://127.0.0.1:{}", ports[2]);
        let mut servers = Servers::start(ports);
        let (certificate_authority, client) = eventually("the API server to be ready", || {
            servers.assert_running();
            let pem = fs::read_to_string(servers.folder.path().join("certs/apiserver.crt")).ok()?;
            let roots = Certificate::from_pem_bundle(pem.as_bytes()).ok()?;
            let client = Client::builder().no_proxy().tls_certs_only(roots);
            let client = client.build().ok()?;
            let answers = |path: &&str| {
                let request = client.get(format!("{endpoint}{path}")).bearer_auth(TOKEN);
                request.send().is_ok_and(|it| it.status().is_success())
            };
            let paths = ["/readyz", "/api/v1/namespaces/default"];
            paths.iter().all(answers).then_some((pem, client))
        });
        Cluster {
            endpoint,
            certificate_authority,
            client,
            servers,
        }
    }

    /// A kubeconfig whose one context, `test`, has this namespace.
    pub fn kubeconfig(&self, namespace: &str) -> String {
        let authority = self.servers.folder.path().join("certs/apiserver.crt");
        format!(
            "apiVersion: v1\nkind: Config\ncurrent-context: test\n\
             clusters:\n- name: test\n  cluster:\n    server: {}\n    certificate-authority: {}\n\
             users:\n- name: test\n  user:\n    token: {TOKEN}\n\
             contexts:\n- name: test\n  context:\n    cluster: test\n    user: test\n    \
             namespace: {namespace}\n",
            self.endpoint,
            json!(authority),
        )
    }

    /// An administrator's client certificate and its key, as PEM.
    pub fn client_identity(&self) -> [String; 2] {
        let read = |name| fs::read_to_string(self.servers.folder.path().join(name)).unwrap();
        ["client.crt", "sa.key"].map(read)
    }

    /// The answer's status and body. `path` is such as `/api/v1/namespaces/default`.
    pub fn call(&self, method: Method, path: &str, content_type: &str, body: &str) -> (u16, Value) {
        let request = self.client.request(method, self.endpoint.clone() + path);
        let request = request.header("content-type", content_type);
        let answer = request.bearer_auth(TOKEN).body(body.to_owned()).send();
        let answer = answer.unwrap();
        let (status, text) = (answer.status().as_u16(), answer.text().unwrap());
        (status, serde_json::from_str(&text).unwrap_or(text.into()))
    }

    #[track_caller]
    fn succeed(&self, method: Method, path: &str, content_type: &str, body: &str) -> Value {
        let (status, answer) = self.call(method, path, content_type, body);
        assert!(status < 300, "{path}: {status} {answer}");
        answer
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Option<Value> {
        let (status, answer) = self.call(Method::GET, path, "application/json", "");
        assert!([200, 404].contains(&status), "{path}: {status} {answer}");
        (status == 200).then_some(answer)
    }

    /// Server-side apply, as the field manager `someone`. The object's name is the path's.
    #[track_caller]
    pub fn apply(&self, path: &str, mut object: Value) -> Value {
        object["metadata"]["name"] = path.rsplit('/').next().into();
        self.apply_yaml(path, &object.to_string())
    }

    #[track_caller]
    pub fn apply_yaml(&self, path: &str, object: &str) -> Value {
        let path = format!("{path}?fieldManager=someone&force=true");
        let content_type = "application/apply-patch+yaml";
        self.succeed(Method::PATCH, &path, content_type, object)
    }

    /// A JSON merge patch, as the field manager `someone`.
    #[track_caller]
    pub fn patch(&self, path: &str, patch: Value) -> Value {
        let path = format!("{path}?fieldManager=someone");
        let content_type = "application/merge-patch+json";
        self.succeed(Method::PATCH, &path, content_type, &patch.to_string())
    }

    #[track_caller]
    pub fn write_status(&self, path: &str, status: Value) -> Value {
        self.patch(&format!("{path}/status"), json!({ "status": status }))
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.succeed(Method::DELETE, path, "application/json", "");
    }

    #[track_caller]
    pub fn make_namespace(&self, name: &str) {
        let namespace = json!({"apiVersion": "v1", "kind": "Namespace"});
        self.apply(&format!("/api/v1/namespaces/{name}"), namespace);
    }

    /// Each write that the server has received whose address holds `part`, as `verb address`.
    pub fn writes(&self, part: &str) -> Vec<String> {
        let log = fs::read_to_string(self.servers.folder.path().join("audit.log")).unwrap();
        // Another test's write may be half logged.
        let events = log.lines().flat_map(serde_json::from_str::<Value>);
        let line = |event: Value| format!("{} {}", event["verb"], event["requestURI"]);
        let lines = events.map(line).filter(|line| line.contains(part));
        lines.map(|line| line.replace('"', "")).collect()
    }
}

/// Asks until there is an answer. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn eventually<T>(awaited: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed().as_secs() < 600, "gave up on {awaited}");
        thread::sleep(Duration::from_millis(200));
    }
}

impl Servers {
    fn start([store, peer, secure]: [u16; 3]) -> Servers {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let dir = folder.path();
        let tokens = format!(
            "{TOKEN},admin,1,system:masters\n{SECOND_TOKEN},admin,1,system:masters\n\
             {POWERLESS_TOKEN},nobody,2\n"
        );
        fs::write(dir.join("tokens.csv"), tokens).unwrap();
        fs::write(dir.join("audit.json"), AUDIT_POLICY).unwrap();
        let key = "ecparam -name prime256v1 -genkey -noout -out sa.key";
        let client = "req -x509 -key sa.key -subj /CN=admin/O=system:masters -out client.crt";
        for arguments in [key, client] {
            assert!(
                command(dir, "openssl", arguments)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let [store, peer] = [store, peer].map(|port| format!("http://127.0.0.1:{port}"));
        let etcd = format!(
            "--data-dir etcd --listen-client-urls {store} --advertise-client-urls {store} \
             --listen-peer-urls {peer} --initial-advertise-peer-urls {peer} \
             --initial-cluster default={peer}"
        );
        let api_server = format!(
            "--etcd-servers={store} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
             --secure-port={secure} --cert-dir=certs --endpoint-reconciler-type=none \
             --service-cluster-ip-range=127.1.0.0/24 --token-auth-file=tokens.csv \
             --authorization-mode=RBAC --service-account-issuer=https://127.0.0.1:{secure} \
             --service-account-key-file=sa.key --service-account-signing-key-file=sa.key \
             --client-ca-file=client.crt --audit-policy-file=audit.json --audit-log-path=audit.log"
        );
        let commands = [
            command(dir, "kube-apiserver", &api_server),
            command(dir, "etcd", &etcd),
        ];
        let ((keeper, released), (started, processes)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let processes = commands.map(|mut command| command.spawn().unwrap());
            started.send(processes.into()).unwrap();
            let _ = released.recv();
        });
        Servers {
            processes: processes.recv().unwrap(),
            folder,
            _keeper: keeper,
        }
    }

    fn assert_running(&mut self) {
        for (process, name) in self.processes.iter_mut().zip(["kube-apiserver", "etcd"]) {
            let said = || fs::read_to_string(self.folder.path().join(format!("{name}.log")));
            let has_ended = process.try_wait().unwrap().is_some();
            assert!(!has_ended, "{name} ended: {}", said().unwrap());
        }
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        for process in &mut self.processes {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

fn command(dir: &Path, program: &str, arguments: &str) -> Command {
    let log = File::create(dir.join(format!("{program}.log"))).unwrap();
    let mut command = Command::new(program);
    command
        .args(arguments.split_whitespace())
        .current_dir(dir)
        .stdout(log.try_clone().unwrap())
        .stderr(log);
    crate::server::end_with_test(&mut command);
    command
}
