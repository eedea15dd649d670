//! Google's application default credentials, for Vertex.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{RSA_PKCS1_SHA256, RsaKeyPair};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use reqwest::Client;
use rustls_pki_types::PrivateKeyDer;
use rustls_pki_types::pem::PemObject;
use serde_json::{Value, json};
use vetsh_base::files::read_text;

use super::{Credentials, Expiring, Kept, access_token, fetch, metadata_client, run};
use crate::model::settings::{Settings, Variables};

const SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";
const TOKEN_URL: &str = "https://oauth2.googleapis.com/token";
const LIFE_SECONDS: i64 = 3600;

pub struct Account {
    /// The content of a credentials file. Without one, the metadata server is asked.
    file: Value,
    /// An access token that the user has fetched.
    token: Option<String>,
    /// Whether gcloud would find the same file by itself.
    is_default: bool,
    variables: Variables,
}

impl Account {
    pub fn find(key: Option<&str>, settings: &mut Settings) -> Result<Self> {
        let variables = settings.variables.clone();
        let own = settings.text_or("vertex_credentials", &["VERTEXAI_CREDENTIALS"]);
        let is_default = own.is_none();
        let token = key.filter(|_| is_default).map(str::to_owned);
        let gclouds = || {
            let home = variables.get("HOME").map(|home| PathBuf::from(home).join(".config/gcloud"));
            let folder = variables.get("CLOUDSDK_CONFIG").map(PathBuf::from).or(home)?;
            let file = folder.join("application_default_credentials.json");
            file.exists().then(|| file.display().to_string())
        };
        // An error must not quote the content, which holds a key.
        let file = match own.or_else(|| variables.get("GOOGLE_APPLICATION_CREDENTIALS")).or_else(gclouds) {
            Some(text) if text.starts_with('{') => {
                serde_json::from_str(&text).context("its credentials are not JSON")?
            }
            Some(path) if !path.ends_with(".json") && !Path::new(&path).exists() => {
                bail!("its Google credentials are neither JSON nor the path of a file")
            }
            Some(path) => serde_json::from_str(&read_text(path.as_ref())?).context(path)?,
            None => Value::Null,
        };
        Ok(Account { file, token, is_default, variables })
    }

    pub fn project(&self) -> Option<String> {
        self.file["project_id"].as_str().or(self.quota_project()).map(str::to_owned)
    }

    pub(super) fn quota_project(&self) -> Option<&str> {
        self.file["quota_project_id"].as_str()
    }

    pub fn into_credentials(self) -> Result<Credentials> {
        match &self.token {
            Some(token) => Credentials::bearer(token),
            None => Ok(Credentials::Google(self, Kept::new())),
        }
    }

    fn field(&self, name: &str) -> Result<&str> {
        self.file[name].as_str().with_context(|| format!("Google's credentials have no `{name}`"))
    }

    pub(super) async fn token(&self, client: &Client) -> Result<Expiring<String>> {
        if self.file.is_null() {
            return self.token_of_machine().await;
        }
        let request = client.post(self.field("token_uri").unwrap_or(TOKEN_URL));
        let request = match self.field("type")? {
            "service_account" => request.form(&[
                ("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"),
                ("assertion", &self.assertion()?),
            ]),
            "authorized_user" => request.form(&[
                ("grant_type", "refresh_token"),
                ("client_id", self.field("client_id")?),
                ("client_secret", self.field("client_secret")?),
                ("refresh_token", self.field("refresh_token")?),
            ]),
            kind if self.is_default => {
                let token =
                    run("gcloud", &["auth", "application-default", "print-access-token"], &self.variables).await;
                let value = token.with_context(|| format!("credentials of the type {kind} need gcloud"))?;
                return Ok(Expiring { value, expires: None });
            }
            kind => return Err(anyhow!("name credentials of the type {kind} in GOOGLE_APPLICATION_CREDENTIALS")),
        };
        access_token(&fetch(request).await?)
    }

    async fn token_of_machine(&self) -> Result<Expiring<String>> {
        let host = self.variables.get("GCE_METADATA_HOST").unwrap_or("metadata.google.internal".into());
        let url = format!("http://{host}/computeMetadata/v1/instance/service-accounts/default/token");
        match fetch(metadata_client()?.get(url).header("metadata-flavor", "Google")).await {
            Ok(reply) => access_token(&reply),
            Err(error) => Err(anyhow!(
                "set GOOGLE_APPLICATION_CREDENTIALS or `vertex_credentials`, since the metadata server gave none: {}",
                error.root_cause()
            )),
        }
    }

    /// A JWT that the service account signs to ask for a token.
    fn assertion(&self) -> Result<String> {
        let key = PrivateKeyDer::from_pem_slice(self.field("private_key")?.as_bytes()).ok();
        let key = key.and_then(|key| RsaKeyPair::from_pkcs8(key.secret_der()).ok());
        let key = key.context("the service account's `private_key` is not an RSA key")?;
        let now = jiff::Timestamp::now().as_second();
        let mut header = json!({"alg": "RS256", "typ": "JWT"});
        if let Ok(id) = self.field("private_key_id") {
            header["kid"] = id.into();
        }
        let account = self.field("client_email")?;
        let claims = json!({"iss": account, "scope": SCOPE, "aud": TOKEN_URL, "iat": now, "exp": now + LIFE_SECONDS});
        let signed = format!("{}.{}", BASE64.encode(header.to_string()), BASE64.encode(claims.to_string()));
        let mut signature = vec![0; key.public_modulus_len()];
        key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), signed.as_bytes(), &mut signature)?;
        Ok(format!("{signed}.{}", BASE64.encode(signature)))
    }
}
