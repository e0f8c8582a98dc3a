//! C# projects among C#'s own tools. The only NuGet source is a folder.

use std::fs;

use serde_json::json;

use super::{Desk, outputs_of_up};
use crate::project::{Project, copy_tree, repository};

const ONLY_THE_FEED: &str = r#"<configuration>
  <packageSources><clear /><add key="feed" value="feed" /></packageSources>
  <auditSources><clear /></auditSources>
</configuration>"#;

const USES_THE_LIBRARY: &str = r#"return Deployment.Run(() =>
{
    // These are the library's types only if it has this project's core.
    Input<string> path = new Host.File("name", new() { Path = "name.txt", Content = "secret.txt" }).Content;
    Output<string> written = new MyNet.PasswordFile("admin", new() { Path = path }).Path;
    Deployment.Output("path", written);
});"#;

const NUMBERS: &str = r#"return Deployment.Run(() =>
{
    var ratio = Config.RequireNumber("ratio");
    var sent = new Host.Value("sent", new() { Input = new object[] { ratio, 1234567.25m, 0.5f, 1L << 60 } });
    Deployment.Output("json", Output.Json(sent.Output));
    Deployment.Output("text", Output.Format($"{ratio} {1234.5m:F2} {0.5f}"));
    Deployment.Output("doubled", Output.Create(ratio).Apply(known => known * 2));
    Deployment.Output("local", $"{ratio}");
});"#;

const USES_THE_PACKAGES: &str = r#"using Pentaform.Testing;
using Host = Pentaform.Host;

var run = MockEngine.Run(() => new Host.File("f", new() { Path = "packed.txt", Content = "" }));
Console.WriteLine(run.Resource("f").Inputs["Path"]);"#;

fn desk(name: &str) -> Desk {
    let mut desk = Desk::new(name);
    desk.0.write("nuget.config", ONLY_THE_FEED);
    desk.folder("feed");
    // NuGet would otherwise keep a package from an earlier run.
    let cache = desk.0.dir.join("nuget").display().to_string();
    desk.0.env.push(("NUGET_PACKAGES", cache));
    desk
}

#[track_caller]
fn dotnet(project: &Project, arguments: &str) -> String {
    project.tool("dotnet", arguments).expect(0).stdout
}

/// One test, as its steps share what has been packed.
#[test]
fn libraries_and_sdks_are_shared() {
    let desk = desk("csharp-shared");
    let library = desk.library("csharp", "my-net");
    dotnet(&library, "pack -o ../feed");
    // No SDK is in the feed yet, so this also shows that the library asks for none.
    a_packed_library_is_used_by_a_clone(&desk);
    for sdk in ["pentaform", "host"] {
        let pack = format!("pack sdks/csharp/{sdk} --no-build -o ../feed");
        dotnet(&library, &pack);
    }
    packed_sdks_run_in_an_empty_project(&desk, &library);
    a_checkout_is_built_with_the_projects_sdks(&desk, &library);
}

fn a_packed_library_is_used_by_a_clone(desk: &Desk) {
    let project = desk.project("csharp", "second");
    let end = "</PropertyGroup>";
    let setting = format!("<RestorePackagesPath>.packages</RestorePackagesPath>{end}");
    let edited = project.read("second.csproj").unwrap();
    project.write("second.csproj", &edited.replace(end, &setting));
    let ignored = project.read(".gitignore").unwrap() + ".packages/\n";
    project.write(".gitignore", &ignored);
    dotnet(&project, "add package MyNet --version 0.1.0");
    project.run("add library:.packages/mynet/0.1.0");
    project.write("Program.cs", USES_THE_LIBRARY);

    let clone = desk.git_clone(&project, "clone");
    dotnet(&clone, "restore");
    clone.run("install");
    assert_eq!(outputs_of_up(&clone), json!({"path": "secret.txt"}));

    // An SDK that held the commit would be compiled again after each new one.
    let commit = clone.tool("git", "rev-parse HEAD").expect(0).stdout;
    let holds_commit = |assembly: &str| {
        let bytes = fs::read(clone.dir.join("bin/Debug/net10.0").join(assembly)).unwrap();
        String::from_utf8_lossy(&bytes).contains(commit.trim())
    };
    let assemblies = ["Program.dll", "Pentaform.dll", "Pentaform.Host.dll"];
    assert_eq!(assemblies.map(holds_commit), [true, false, false]);
}

fn packed_sdks_run_in_an_empty_project(desk: &Desk, library: &Project) {
    let empty = desk.folder("empty");
    let project = "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><OutputType>Exe</OutputType>\
        <TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>\
        <EnableNETAnalyzers>false</EnableNETAnalyzers></PropertyGroup>\
        <ItemGroup><PackageReference Include='Pentaform.Host' Version='1.0.0' /></ItemGroup></Project>";
    empty.write("empty.csproj", project);
    empty.write("Program.cs", USES_THE_PACKAGES);
    dotnet(&empty, "build -o out");
    // The engine takes its schemas from the project in whose folder it is started.
    assert_eq!(dotnet(library, "../empty/out/empty.dll"), "packed.txt\n");
    let comments = "nuget/pentaform.host/1.0.0/lib/net10.0/Pentaform.Host.xml";
    assert!(desk.0.read(comments).unwrap().contains("A text file."));
}

fn a_checkout_is_built_with_the_projects_sdks(desk: &Desk, library: &Project) {
    library.write("sdks/csharp/pentaform/Broken.cs", "class {");
    for built in ["bin", "obj"] {
        fs::remove_dir_all(library.dir.join(built)).unwrap();
    }
    library.write("More/Old.cs", "");
    let project = desk.project("csharp", "first");
    project.run("add library:../my-net");
    project.write("Program.cs", USES_THE_LIBRARY);
    assert_eq!(outputs_of_up(&project), json!({"path": "secret.txt"}));
    assert!(!library.dir.join("obj").exists());

    library.write("More/Added.cs", "class {");
    let broken = project.try_run("preview").expect(1);
    broken.says("my-net/More/Added.cs(1,");
}

/// The manual's samples are a program with a project of tests in its folder.
#[test]
fn the_manuals_samples_hold_and_numbers_have_no_locale() {
    let desk = desk("csharp-manual");
    let mut project = desk.project("csharp", "shop");
    let aws = repository().join("schema/packages/aws.json");
    fs::copy(aws, project.dir.join("aws.json")).unwrap();
    project.run("add schema:aws.json --only ec2.SpotFleetRequest,iam.Role");
    copy_tree(&repository().join("tests/manual/csharp"), &project.dir);
    dotnet(&project, "add Tests reference shop.csproj");
    let said = dotnet(&project, "run --project Tests");
    assert!(said.contains("The samples hold."), "{said}");

    project.write("Program.cs", NUMBERS);
    project.write("pentaform.dev.toml", "ratio = -1.5");
    project.run("preview");
    // Any build would make this folder again.
    fs::remove_dir_all(project.dir.join("obj")).unwrap();
    project.write("Tests/Added.cs", "class {");
    project.env.push(("LC_ALL", "de_DE.UTF-8".to_owned()));
    let expected = json!({
        "json": "[-1.5,1234567.25,0.5,1152921504606846976]",
        "text": "-1.5 1234.50 0.5",
        "doubled": -3,
        "local": "-1,5",
    });
    assert_eq!(outputs_of_up(&project), expected);
    assert!(!project.dir.join("obj").exists());
}
