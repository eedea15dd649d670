//! Takes on a role, through AWS's Security Token Service.

use anyhow::{Context, Result};
use reqwest::{Client, RequestBuilder};

use super::{Keys, sigv4};
use crate::model::credentials::{Expiring, fetch};

pub struct Role {
    pub arn: String,
    pub session: Option<String>,
    pub external_id: Option<String>,
}

pub struct Sts {
    pub url: String,
    pub region: String,
}

/// The text of the first such element. Keys, tokens and times have nothing that XML would escape.
pub fn element<'x>(xml: &'x str, name: &str) -> Option<&'x str> {
    Some(xml.split_once(&format!("<{name}>"))?.1.split_once('<')?.0.trim())
}

impl Sts {
    pub async fn assume(&self, client: &Client, role: &Role, keys: &Keys) -> Result<Expiring<Keys>> {
        let external_id = role.external_id.as_deref().map(|id| ("ExternalId", id));
        let mut request = self.request(client, "AssumeRole", role, external_id).build()?;
        sigv4::sign(&mut request, keys, &self.region, "sts")?;
        keys_from(RequestBuilder::from_parts(client.clone(), request), role).await
    }

    pub async fn assume_with_web_identity(&self, client: &Client, role: &Role, token: &str) -> Result<Expiring<Keys>> {
        keys_from(self.request(client, "AssumeRoleWithWebIdentity", role, Some(("WebIdentityToken", token))), role)
            .await
    }

    fn request(&self, client: &Client, action: &str, role: &Role, more: Option<(&str, &str)>) -> RequestBuilder {
        let session = role.session.as_deref().unwrap_or("holmes");
        let mut form =
            vec![("Action", action), ("Version", "2011-06-15"), ("RoleArn", &role.arn), ("RoleSessionName", session)];
        form.extend(more);
        client.post(&self.url).form(&form)
    }
}

async fn keys_from(request: RequestBuilder, role: &Role) -> Result<Expiring<Keys>> {
    let reply = fetch(request).await.with_context(|| format!("cannot assume the role {}", role.arn))?;
    let field = |name| element(&reply, name).map(str::to_owned).with_context(|| format!("STS gave no {name}"));
    let keys =
        Keys { id: field("AccessKeyId")?, secret: field("SecretAccessKey")?, token: Some(field("SessionToken")?) };
    Ok(Expiring { value: keys, expires: field("Expiration")?.parse().ok() })
}
