//! One stack's folder in a bucket, behind calls that block.

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::aws::{AmazonS3, AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::path::Path;
use object_store::{
    Error, ObjectMeta, ObjectStore, ObjectStoreExt, PutMode, RetryConfig, UpdateVersion,
};
use pentaform_runtime::state::StateError;
use tokio::runtime::Runtime;

/// Where a stack's state is.
#[derive(Clone)]
pub struct Address {
    /// `s3://bucket/prefix`.
    pub url: String,
    pub endpoint: Option<String>,
    pub region: Option<String>,
    /// With the stack, it names a folder under the prefix, so that stacks can share one URL.
    pub project: String,
    pub stack: String,
}

/// What must hold for a write to happen.
pub(crate) enum Condition {
    Absent,
    /// The object still has this entity tag.
    Unchanged(Option<String>),
}

pub(crate) struct Bucket {
    client: AmazonS3,
    folder: Path,
    runtime: Runtime,
    pub location: String,
}

impl Bucket {
    pub fn open(
        address: &Address,
        variables: impl Iterator<Item = (String, String)>,
    ) -> Result<Bucket, StateError> {
        let open = || -> Result<Bucket, Box<dyn std::error::Error>> {
            let (name, prefix) = split(&address.url)
                .ok_or("a store is written s3://bucket/prefix, or s3://bucket")?;
            let folder = Path::parse(prefix)?
                .join(address.project.as_str())
                .join(address.stack.as_str());
            Ok(Bucket {
                client: client(name, address, variables)?,
                location: format!("s3://{name}/{folder}"),
                folder,
                runtime: tokio::runtime::Builder::new_multi_thread()
                    .worker_threads(1)
                    .enable_all()
                    .build()?,
            })
        };
        open().map_err(|cause| StateError::Unavailable {
            action: "open",
            location: address.url.clone(),
            cause: cause.to_string(),
        })
    }

    pub fn unavailable(&self, action: &'static str, cause: impl ToString) -> StateError {
        StateError::Unavailable {
            action,
            location: self.location.clone(),
            cause: cause.to_string(),
        }
    }

    pub fn damaged(&self, fault: impl ToString) -> StateError {
        StateError::Damaged {
            location: self.location.clone(),
            fault: fault.to_string(),
        }
    }

    fn path(&self, name: &str) -> Path {
        name.split('/').fold(self.folder.clone(), Path::join)
    }

    async fn fetch(&self, name: &str) -> Result<Option<(Vec<u8>, ObjectMeta)>, StateError> {
        let fetch = async {
            let found = self.client.get(&self.path(name)).await?;
            let meta = found.meta.clone();
            Ok::<_, Error>((Vec::from(found.bytes().await?), meta))
        };
        match fetch.await {
            Ok(found) => Ok(Some(found)),
            Err(Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(self.unavailable("read", error)),
        }
    }

    pub fn get(&self, name: &str) -> Result<Option<(Vec<u8>, ObjectMeta)>, StateError> {
        self.runtime.block_on(self.fetch(name))
    }

    /// In the order of the names.
    pub fn get_all(&self, names: &[String]) -> Result<Vec<Option<Vec<u8>>>, StateError> {
        let fetches = stream::iter(names).map(|name| self.fetch(name));
        let contents = (fetches.buffered(16)).map_ok(|found| found.map(|(content, _)| content));
        self.runtime.block_on(contents.try_collect())
    }

    /// The names in a folder, each with the folder in front.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, StateError> {
        let objects = self.client.list(Some(&self.path(folder)));
        let name = |object: ObjectMeta| {
            let file = object.location.filename().unwrap_or_default();
            format!("{folder}/{file}")
        };
        (self.runtime.block_on(objects.map_ok(name).try_collect()))
            .map_err(|error| self.unavailable("read", error))
    }

    pub fn put(&self, name: &str, content: Vec<u8>) -> Result<(), StateError> {
        let path = self.path(name);
        match self
            .runtime
            .block_on(self.client.put(&path, content.into()))
        {
            Ok(_) => Ok(()),
            Err(error) => Err(self.unavailable("write", error)),
        }
    }

    /// Gives the condition for the write after this one, or nothing if this one's did not hold.
    pub fn put_if(
        &self,
        name: &str,
        content: Vec<u8>,
        condition: &Condition,
    ) -> Result<Option<Condition>, StateError> {
        let mode = match condition {
            Condition::Absent => PutMode::Create,
            Condition::Unchanged(e_tag) => PutMode::Update(UpdateVersion {
                e_tag: e_tag.clone(),
                version: None,
            }),
        };
        let path = self.path(name);
        let put = self.client.put_opts(&path, content.into(), mode.into());
        match self.runtime.block_on(put) {
            Ok(written) => Ok(Some(Condition::Unchanged(written.e_tag))),
            Err(Error::AlreadyExists { .. } | Error::Precondition { .. }) => Ok(None),
            Err(error) => Err(self.unavailable("write", error)),
        }
    }

    pub fn delete(&self, names: &[String]) -> Result<(), StateError> {
        let paths: Vec<_> = names.iter().map(|name| Ok(self.path(name))).collect();
        let deletions = self.client.delete_stream(stream::iter(paths).boxed());
        (self.runtime.block_on(deletions.map_ok(drop).try_collect()))
            .map_err(|error| self.unavailable("write", error))
    }
}

/// The bucket and the prefix.
fn split(url: &str) -> Option<(&str, &str)> {
    let rest = url.strip_prefix("s3://")?;
    let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    let is_name = bucket.starts_with(char::is_alphanumeric) && bucket.chars().all(is_allowed);
    is_name.then_some((bucket, prefix))
}

fn client(
    bucket: &str,
    address: &Address,
    variables: impl Iterator<Item = (String, String)>,
) -> Result<AmazonS3, Box<dyn std::error::Error>> {
    let mut builder = AmazonS3Builder::new();
    for (name, value) in variables {
        if name.starts_with("AWS_")
            && !value.is_empty()
            && let Ok(key) = name.to_ascii_lowercase().parse()
        {
            builder = builder.with_config(key, value);
        }
    }
    if let Some(endpoint) = &address.endpoint {
        builder = builder.with_config(Key::S3Endpoint, endpoint);
    }
    if let Some(region) = &address.region {
        builder = builder.with_region(region);
    }
    let setting = |key| builder.get_config_value(&key);
    let endpoint = setting(Key::S3Endpoint).or_else(|| setting(Key::Endpoint));
    // The client panics on what cannot be put into a request.
    if let Some(endpoint) = &endpoint
        && !is_endpoint(endpoint)
    {
        return Err(format!("the endpoint {endpoint:?} is no https:// or http:// URL").into());
    }
    if let Some(region) = setting(Key::Region)
        && !(region.chars()).all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        return Err(format!("{region:?} is no region's name").into());
    }
    let in_headers = [Key::AccessKeyId, Key::Token].map(setting);
    if (in_headers.iter().flatten()).any(|text| text.contains(char::is_control)) {
        return Err("AWS_ACCESS_KEY_ID or AWS_SESSION_TOKEN has a line break in it".into());
    }
    // With none of these, the client would ask the network for an instance's credentials.
    let sources: [&[Key]; 4] = [
        &[Key::AccessKeyId],
        &[Key::WebIdentityTokenFile, Key::RoleArn],
        &[Key::ContainerCredentialsRelativeUri],
        &[
            Key::ContainerCredentialsFullUri,
            Key::ContainerAuthorizationTokenFile,
        ],
    ];
    let is_set = |keys: &[Key]| keys.iter().all(|key| setting(*key).is_some());
    if !sources.into_iter().any(is_set) {
        let advice = "there are no credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY \
                      (`aws configure export-credentials --format env` prints a profile's)";
        return Err(advice.into());
    }
    // This fails only when another store has done it already.
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange; aws-lc has, and is far slower to build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = builder
        .with_bucket_name(bucket)
        .with_allow_http(endpoint.is_some_and(|endpoint| endpoint.starts_with("http://")))
        .with_retry(RetryConfig {
            max_retries: 5,
            ..RetryConfig::default()
        });
    Ok(builder.build()?)
}

fn is_endpoint(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_graphic())
        && reqwest::Url::parse(text).is_ok()
        && (text.starts_with("https://") || text.starts_with("http://"))
}
