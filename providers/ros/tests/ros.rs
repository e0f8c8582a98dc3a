//! The signer against Alibaba Cloud's published example. The rest is in `tests/e2e/ros.rs`.

use pentaform_provider_ros::sign::{Credentials, Pairs};

fn pairs<const N: usize>(pairs: [(&str, &str); N]) -> Pairs {
    (pairs.map(|(name, value)| (name.to_owned(), value.to_owned()))).into()
}

#[test]
fn the_documented_request_gets_the_documented_signature() {
    let credentials = Credentials {
        id: "YourAccessKeyId".to_owned(),
        secret: "YourAccessKeySecret".to_owned(),
        token: None,
    };
    let query = pairs([
        ("RegionId", "cn-shanghai"),
        (
            "ImageId",
            "win2019_1809_x64_dtc_zh-cn_40G_alibase_20230811.vhd",
        ),
    ]);
    let mut headers = pairs([
        ("host", "ecs.cn-shanghai.aliyuncs.com"),
        ("x-acs-action", "RunInstances"),
        ("x-acs-version", "2014-05-26"),
        ("x-acs-date", "2023-10-26T10:22:32Z"),
        ("x-acs-signature-nonce", "3156853299f313e23d1673dc12e1703d"),
    ]);
    credentials.sign(&mut headers, &query, "");
    assert_eq!(
        headers["authorization"],
        "ACS3-HMAC-SHA256 Credential=YourAccessKeyId,SignedHeaders=host;x-acs-action;\
         x-acs-content-sha256;x-acs-date;x-acs-signature-nonce;x-acs-version,\
         Signature=06563a9e1b43f5dfe96b81484da74bceab24a1d853912eee15083a6f0f3283c0"
    );
}
