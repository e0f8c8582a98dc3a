//! End-to-end tests: the real binary, with real compilers, providers and servers.

mod auto_scaling;
mod cluster;
mod conformance;
mod convert;
mod crash;
mod differential;
mod docs;
mod ecosystem;
mod ehpc_queue;
mod engine_options;
mod formats;
mod importing;
mod interruptions;
mod kubernetes;
mod languages;
mod moto;
mod new_projects;
mod project;
mod pulumi;
mod ros;
mod ros_server;
mod running;
mod secrets;
mod server;
mod spot_fleet;
mod stand_in;
mod state_commands;
mod stores;
mod terraform_kubernetes;
mod terraform_lifecycle;
mod terraform_scenarios;

/// One test a language, so that they run side by side and fail by name.
#[macro_export]
macro_rules! in_each_language {
    ($test:ident) => {
        mod $test {
            $crate::in_each_language!($test: csharp, go, python, rust, typescript);
        }
    };
    ($test:ident: $($language:ident),*) => {$(
        #[test]
        fn $language() {
            super::$test(stringify!($language));
        }
    )*};
}
