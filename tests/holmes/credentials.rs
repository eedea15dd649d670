//! The ways to sign in to AWS, Google and Azure. One server on loopback is the model and each issuer of tokens.

use serde_json::json;

use crate::support::model::{Request, Server, Step, run, say};
use crate::support::{Ran, Scratch, output};

/// Each issuer's credentials are named after it, and last for `seconds`.
fn cloud(seconds: i64) -> Server {
    Server::answering(move |request| {
        let expires = if seconds > 600 { "2100-01-01T00:00:00Z" } else { "2000-01-01T00:00:00Z" };
        let keys =
            |id| json!({"AccessKeyId": id, "SecretAccessKey": "s", "Token": "t", "Expiration": expires}).to_string();
        let token = |name| json!({"access_token": name, "expires_in": seconds.to_string()}).to_string();
        let has = |name, value| request.header(name) == Some(value);
        let body = match request.path().split('?').next().unwrap() {
            "/sts" => format!(
                "<Credentials><AccessKeyId>{}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>session-token\
                 </SessionToken><Expiration>{expires}</Expiration></Credentials>",
                if request.text.contains("WebIdentityToken=jwt") { "OF_WEB" } else { "OF_ROLE" }
            ),
            "/container" if has("authorization", "jwt") => keys("OF_CONTAINER"),
            "/latest/api/token" if request.head.starts_with("PUT") => "imds".into(),
            "/latest/meta-data/iam/security-credentials/" if has("x-aws-ec2-metadata-token", "imds") => "node\n".into(),
            "/latest/meta-data/iam/security-credentials/node" => keys("OF_MACHINE"),
            "/token" if request.text.contains("refresh_token=r") => token("of-user"),
            "/computeMetadata/v1/instance/service-accounts/default/token" if has("metadata-flavor", "Google") => {
                token("of-machine")
            }
            "/tenant/oauth2/v2.0/token" if request.text.contains("client_secret=s") => token("of-secret"),
            "/tenant/oauth2/v2.0/token" if request.text.contains("client_assertion=jwt") => token("of-workload"),
            "/metadata/identity/oauth2/token" if has("metadata", "true") => token("of-machine"),
            "/identity" if has("x-identity-header", "h") => token("of-app"),
            _ if request.json.is_null() => return Step::Raw(404, "", String::new()),
            _ if request.text.contains("echo a") => return say("Done."),
            _ => return run(&["echo a"]),
        };
        Step::Raw(200, "", body)
    })
}

/// `BASE` in the entry and the variables stands for the server's address.
fn ask(scratch: &Scratch, server: &Server, entry: &str, variables: &str) -> (Ran, Vec<Request>) {
    scratch.write("jwt", "jwt\n");
    scratch
        .write("../.holmes/model_list.yaml", format!("it: {{api_base: BASE, {entry}}}").replace("BASE", &server.url));
    let variables = variables.replace("BASE", &server.url).replace("HOST:", &server.url["http://".len()..]);
    let ran = output(
        scratch.holmes(&["ask", "why"]).envs(variables.split_whitespace().map(|it| it.split_once('=').unwrap())),
    );
    (ran, server.requests())
}

#[track_caller]
fn assert_signed_in(scratch: &Scratch, entry: &str, variables: &str, authorization: &str) -> Vec<Request> {
    let (ran, requests) = ask(scratch, &cloud(3600), entry, variables);
    assert!(ran.status == 0 && !ran.err.contains("warning"), "{entry} {variables}: {ran:?}");
    let sent = requests.last().unwrap().header("authorization").unwrap();
    assert!(sent.contains(authorization), "{entry} {variables}: {sent}");
    requests
}

#[test]
fn aws_is_signed_in_to_as_whoever_was_named() {
    let scratch = Scratch::new();
    scratch.write(
        "../.aws/credentials",
        "\u{feff}[base]\r\n# mine\r\nAWS_ACCESS_KEY_ID = OF_FILE\r\naws_secret_access_key=s\r\n",
    );
    scratch.write(
        "../.aws/config",
        "[profile base]\nregion = eu-north-1 # near\ns3 =\n  region = us-west-1\n[profile role]\nrole_arn = r\nsource_profile = base\n\
         [profile process]\ncredential_process = issue OF_PROCESS\n[profile sso]\nsso_session = work\n",
    );
    scratch.stand_in("issue", r#"echo "{\"AccessKeyId\": \"$1\", \"SecretAccessKey\": \"s\"}""#);
    scratch
        .stand_in("aws", "[[ $* == 'configure export-credentials --format process --profile sso' ]] && issue OF_SSO");
    let usual = "AWS_ACCESS_KEY_ID=OF_VARIABLES AWS_SECRET_ACCESS_KEY=s";
    for (entry, variables, id) in [
        ("", usual, "OF_VARIABLES/"),
        ("aws_access_key_id: OF_LIST, aws_secret_access_key: s", usual, "OF_LIST/"),
        ("aws_profile_name: base", usual, "OF_FILE/"),
        ("", "AWS_PROFILE=base", "/eu-north-1/bedrock/"),
        ("aws_role_name: r", usual, "OF_ROLE/"),
        ("", "AWS_PROFILE=role", "OF_ROLE/"),
        ("", "AWS_PROFILE=process", "OF_PROCESS/"),
        ("", "AWS_PROFILE=sso", "OF_SSO/"),
        ("", "AWS_ROLE_ARN=r AWS_WEB_IDENTITY_TOKEN_FILE=jwt", "OF_WEB/"),
        (
            "",
            "AWS_CONTAINER_CREDENTIALS_FULL_URI=BASE/container AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=jwt",
            "OF_CONTAINER/",
        ),
        ("", "AWS_EC2_METADATA_DISABLED=false AWS_EC2_METADATA_SERVICE_ENDPOINT=BASE", "OF_MACHINE/"),
    ] {
        assert_signed_in(
            &scratch,
            &format!("model: bedrock/m, {entry}"),
            &format!("AWS_ENDPOINT_URL_STS=BASE/sts {variables}"),
            id,
        );
    }
    for (entry, said) in [("", "no AWS credentials"), ("aws_profile_name: typo", "no AWS profile `typo`")] {
        let (ran, requests) = ask(&scratch, &cloud(3600), &format!("model: bedrock/m, {entry}"), "");
        assert!(ran.assert(1, said).out.is_empty() && requests.is_empty());
    }
}

#[test]
fn a_session_token_that_an_error_quotes_is_not_shown() {
    let issuer = cloud(3600);
    let model =
        Server::scripted([Step::Raw(403, "", json!({"message": "It should have been session-token"}).to_string())]);
    let variables = format!("AWS_ENDPOINT_URL_STS={}/sts AWS_ROLE_ARN=r AWS_WEB_IDENTITY_TOKEN_FILE=jwt", issuer.url);
    ask(&Scratch::new(), &model, "model: bedrock/m", &variables).0.assert(1, "should have been [masked:token]");
}

#[test]
fn google_is_signed_in_to_as_a_user_or_as_the_machine() {
    let scratch = Scratch::new();
    assert_signed_in(
        &scratch,
        "model: vertex_ai/gemini-2.5-pro",
        "VERTEXAI_PROJECT=p GCE_METADATA_HOST=HOST:",
        "Bearer of-machine",
    );
    let user = "{type: authorized_user, client_id: c, client_secret: s, refresh_token: r, token_uri: BASE/token, quota_project_id: q}";
    let requests =
        assert_signed_in(&scratch, &format!("model: vertex_ai/m, vertex_credentials: {user}"), "", "Bearer of-user");
    assert!(
        requests[1].path().starts_with("/v1/projects/q/") && requests[1].header("x-goog-user-project") == Some("q")
    );
    scratch.write("../.config/gcloud/application_default_credentials.json", r#"{"type": "external_account"}"#);
    scratch.stand_in("gcloud", "echo of-gcloud");
    assert_signed_in(&scratch, "model: vertex_ai/m, vertex_project: p", "", "Bearer of-gcloud");
}

#[test]
fn azure_is_signed_in_to_by_each_source_of_a_token() {
    let scratch = Scratch::new();
    scratch.stand_in("az", r#"echo '{"accessToken": "of-cli", "expires_on": 4102444800}'"#);
    for (variables, token) in [
        ("AZURE_AD_TOKEN=given", "given"),
        ("AZURE_CLIENT_SECRET=s", "of-secret"),
        ("AZURE_FEDERATED_TOKEN_FILE=jwt", "of-workload"),
        ("IDENTITY_ENDPOINT=BASE/identity IDENTITY_HEADER=h", "of-app"),
        ("AZURE_POD_IDENTITY_AUTHORITY_HOST=BASE", "of-machine"),
        ("AZURE_POD_IDENTITY_AUTHORITY_HOST=BASE/none", "of-cli"),
    ] {
        let usual = "AZURE_AD_TOKEN_AUTH=True AZURE_API_KEY=unused AZURE_AUTHORITY_HOST=BASE AZURE_TENANT_ID=tenant AZURE_CLIENT_ID=c";
        assert_signed_in(&scratch, "model: azure/d", &format!("{usual} {variables}"), &format!("Bearer {token}"));
    }
}

#[test]
fn a_token_is_kept_until_it_is_about_to_expire() {
    for (seconds, fetches) in [(3600, 1), (60, 2)] {
        let variables = "AZURE_AD_TOKEN_AUTH=true AZURE_POD_IDENTITY_AUTHORITY_HOST=BASE";
        let (_, requests) = ask(&Scratch::new(), &cloud(seconds), "model: azure/d", variables);
        assert_eq!(requests.len(), 2 + fetches);
    }
}
