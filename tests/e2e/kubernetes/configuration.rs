//! How the provider finds its cluster, and what happens when it cannot.

use std::net::TcpListener;
use std::{fs, thread};

use serde_json::json;

use super::Stack;
use crate::cluster::{POWERLESS_TOKEN, SECOND_TOKEN, TOKEN};
use crate::project::Project;

fn with_variable(stack: &Stack, name: &'static str, value: &str) -> Project {
    Project {
        dir: stack.dir.clone(),
        env: vec![(name, value.to_owned())],
    }
}

fn endpoint_settings(stack: &Stack, endpoint: &str, token: &str) -> String {
    format!(
        "endpoint = '{endpoint}'\ncertificateAuthority = {}\ntoken = '{token}'\nnamespace = '{}'",
        json!(stack.cluster.certificate_authority),
        stack.name
    )
}

#[test]
fn one_provider_serves_every_package_and_may_come_from_outputs() {
    let stack = Stack::with_widgets("declared");
    stack.run("add host");
    // Were it used, the ambient cluster would refuse.
    stack.configure("");
    stack.write(
        "kubeconfig",
        &stack
            .cluster
            .kubeconfig("declared")
            .replace(TOKEN, POWERLESS_TOKEN),
    );
    let project = with_variable(&stack, "KUBECONFIG", "kubeconfig");
    stack.write("later", &stack.cluster.kubeconfig("declared"));
    stack.program(
        "import pentaform_host as host\n\
         p = k8s.Provider('p', kubeconfig=host.Command('cluster', create='cat later').stdout, wait=False)\n\
         group = pf.Component('shop:app:Group', 'group', pf.ResourceOptions(providers=[p]))\n\
         widget('named', {}, name='named', provider=p)\n\
         widget('inherited', {}, name='inherited', parent=group)\n\
         config_map('c', 'c', {}, parent=group)",
    );
    project.run("preview");
    assert_eq!(stack.cluster.writes("/namespaces/declared/"), [""; 0]);
    project.run("up --yes");
    let paths = [
        stack.widget("named"),
        stack.widget("inherited"),
        stack.config_map("c"),
    ];
    paths.iter().for_each(|path| drop(stack.live(path)));
    project.run("destroy --yes");
    assert!(paths.iter().all(|path| stack.cluster.get(path).is_none()));

    let advice = "`typed` has no provider of its own to configure; use the settings in [kubernetes], or a kubernetes.Provider";
    stack
        .refuses(
            "preview",
            "import pentaform_typed\npentaform_typed.Provider('p')",
        )
        .says(advice);
    stack.write("pentaform.dev.toml", "[typed]\ncontext = 'other'\n");
    stack.refuses("preview", "widget('w', {})").says(advice);
}

#[test]
fn a_package_of_custom_resources_brings_the_provider_with_it() {
    let stack = Stack::with_widgets("implied").without_waiting();
    let packages = "[packages.typed]\nsource = 'schema:typed.json'\n";
    stack.write(
        "pentaform.toml",
        &format!("format = 1\nname = 'small'\nlanguage = 'python'\n{packages}"),
    );
    stack.up("widget('w', {})");
    stack.live(&stack.widget("w"));
}

#[test]
fn the_usual_kubeconfigs_apply_without_any_configuration() {
    let stack = Stack::new("ambient");
    stack.configure("");
    stack.program("pf.output('in', config_map('c', 'c', {}).namespace)");
    let nothing = with_variable(&stack, "KUBECONFIG", "/dev/null").try_run("preview");
    nothing
        .expect(1)
        .says("there is no cluster in the kubeconfig /dev/null");

    let second =
        "contexts:\n- name: second\n  context: {cluster: test, user: test, namespace: elsewhere}\n";
    stack.write("more", second);
    let project = with_variable(&stack, "KUBECONFIG", "missing:more:kubeconfig");
    let namespace = || project.event("preview", "plan")["outputs"]["in"].take();
    assert_eq!(namespace(), "ambient");
    stack.configure("context = 'second'");
    assert_eq!(namespace(), "elsewhere");
    stack.configure("context = 'third'");
    let refused = project.try_run("preview").expect(1);
    refused.says(r#"has no context "third"; set `context` to one of ["second", "test"]"#);

    for (settings, message) in [
        ("token = 'a-token'", "`token`: it needs `endpoint`"),
        ("kubeconfig = ''", "`kubeconfig`: it is empty"),
        ("kubeconfigPath = 'missing'", "missing: No such file"),
        (
            "kubeconfigPath = 'a'\nkubeconfig = 'b'",
            "cannot be set along with `kubeconfig`",
        ),
    ] {
        stack.configure(settings);
        project.try_run("preview").expect(1).says(message);
    }
}

#[test]
fn a_kubeconfig_reads_the_same_however_it_was_saved() {
    let stack = Stack::new("saved");
    stack.program("pf.output('in', config_map('c', 'c', {}).namespace)");
    let text = stack.cluster.kubeconfig("saved");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.clone().into_bytes(), wide] {
        fs::write(stack.dir.join("kubeconfig"), bytes).unwrap();
        assert_eq!(stack.event("preview", "plan")["outputs"]["in"], "saved");
    }
    stack.write("kubeconfig", &text.replace("token: ", "token: ["));
    let refused = stack.try_run("preview").expect(1);
    refused.says("is not what a kubeconfig holds");
    assert!(!refused.text().contains(TOKEN), "{}", refused.text());
    stack.configure(&format!("kubeconfig = {}", json!(marked)));
    assert_eq!(stack.event("preview", "plan")["outputs"]["in"], "saved");
}

#[test]
fn refresh_and_destroy_use_todays_token() {
    let stack = Stack::new("expiring");
    stack.program(&format!(
        "import base64\n\
         p = k8s.Provider('p', endpoint={}, certificate_authority=base64.b64encode({}.encode()).decode(), \
         token=pf.env('CLUSTER_TOKEN'), namespace='expiring')\nconfig_map('c', 'c', {{}}, provider=p)",
        json!(stack.cluster.endpoint.trim_start_matches("https://")),
        json!(stack.cluster.certificate_authority),
    ));
    let holding = |token| with_variable(&stack, "CLUSTER_TOKEN", token);
    holding(TOKEN).run("up --yes");
    let refused = holding("expired").try_run("refresh --yes").expect(1);
    refused.says("the cluster does not accept the provider's credentials");
    for command in [
        "preview --expect-no-changes",
        "refresh --yes",
        "destroy --yes",
    ] {
        holding(SECOND_TOKEN).run(command);
    }
    assert_eq!(stack.cluster.get(&stack.config_map("c")), None);
}

#[test]
fn an_unreachable_object_is_not_taken_for_deleted() {
    let stack = Stack::new("unreachable");
    stack.up("config_map('c', 'c', {})");
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let stand_in = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let stand_in_url = format!("http://{}", stand_in.server_addr());
    thread::spawn(move || {
        for request in stand_in.incoming_requests() {
            let status: u16 = request.url()[1..4].parse().unwrap();
            let _ =
                request.respond(tiny_http::Response::from_string("sorry").with_status_code(status));
        }
    });
    let at = |endpoint: &str, token| endpoint_settings(&stack, endpoint, token);
    let silent_url = format!("https://{}", silent.local_addr().unwrap());
    for (settings, message) in [
        (
            at(&stack.cluster.endpoint, POWERLESS_TOKEN),
            "the cluster answered 403",
        ),
        (
            at(&format!("{stand_in_url}/500"), TOKEN),
            "the cluster answered 500: sorry",
        ),
        (
            at(&format!("{stand_in_url}/404"), TOKEN),
            "the cluster answered 404: sorry",
        ),
        (
            at(&silent_url, TOKEN) + "\nrequestTimeout = 0.2",
            "`requestTimeout` (0.2 s) has passed",
        ),
    ] {
        stack.configure(&settings);
        for command in ["refresh --yes", "destroy --yes"] {
            stack.try_run(command).expect(1).says(message);
        }
    }
    assert_eq!(stack.statuses(), ["c ok"]);

    // A new namespace in the configuration is for new objects only.
    stack.configure("kubeconfigPath = 'kubeconfig'\nnamespace = 'default'");
    stack.up("config_map('c', 'c', {'a': '1'})");
    assert_eq!(stack.live(&stack.config_map("c"))["data"]["a"], "1");
    stack.run("state rm c --yes");
    assert!(stack.statuses().is_empty());
}

#[test]
fn a_client_certificate_or_a_credential_command_is_enough() {
    let stack = Stack::new("credentials");
    stack.program("config_map('c', 'c', {})");
    let [certificate, key] = stack.cluster.client_identity().map(|pem| json!(pem));
    let settings = endpoint_settings(&stack, &stack.cluster.endpoint, TOKEN);
    let identity = format!("clientCertificate = {certificate}\nclientKey = {key}");
    stack.configure(&settings.replace(&format!("token = '{TOKEN}'"), &identity));
    stack.run("up --yes");
    stack.live(&stack.config_map("c"));

    let version = "client.authentication.k8s.io/v1";
    let answer =
        json!({"apiVersion": version, "kind": "ExecCredential", "status": {"token": TOKEN}});
    let command = json!({"apiVersion": version, "command": "echo", "args": [answer.to_string()]});
    let kubeconfig = stack.cluster.kubeconfig("credentials");
    stack.write(
        "kubeconfig",
        &kubeconfig.replace(&format!("token: {TOKEN}"), &format!("exec: {command}")),
    );
    stack.configure("kubeconfigPath = 'kubeconfig'");
    stack.run("destroy --yes");
    assert_eq!(stack.cluster.get(&stack.config_map("c")), None);
}

#[test]
fn a_setting_that_turns_out_absent_does_not_choose_the_ambient_cluster() {
    let stack = Stack::new("absent");
    let ambient = with_variable(&stack, "KUBECONFIG", "kubeconfig");
    let program = |setting: &str| {
        stack.program(&format!(
            "source = config_map('source', 'source', {{'a': 'b'}}).manifest['data']['missing']\n\
             config_map('c', 'c', {{}}, provider=k8s.Provider('p', {setting}))"
        ));
    };
    for name in ["kubeconfig", "kubeconfig_path", "endpoint", "context"] {
        program(&format!("{name}=source"));
        let refused = ambient.try_run("up --yes").expect(1);
        refused.says(&format!("`{name}` turned out absent"));
    }
    assert_eq!(stack.cluster.get(&stack.config_map("c")), None);

    program("kubeconfig_path=pf.env('CLUSTER_FILE')");
    with_variable(&stack, "CLUSTER_FILE", "kubeconfig").run("up --yes");
    let refused = ambient.try_run("destroy --yes").expect(1);
    refused.says("turned out absent");
    stack.live(&stack.config_map("c"));
}
