//! Builds C# with the .NET SDK's own compiler. `dotnet build` would need a project, and take seconds.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Those of a project made by `dotnet new console`.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

pub struct Sdk {
    compiler: PathBuf,
    /// The reference assemblies of one version of the runtime.
    references: PathBuf,
    major_version: u32,
}

impl Sdk {
    /// The newest beside this `dotnet`. There is none if only the runtime is installed, or before
    /// .NET 6, which has no implicit usings.
    pub fn beside(dotnet: &Path) -> Option<Self> {
        let root = dotnet.parent()?;
        let (_, sdk) = newest_in(&root.join("sdk"))?;
        let (major_version, pack) = newest_in(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
        (major_version >= 6).then(|| Self {
            compiler: sdk.join("Roslyn/bincore/csc.dll"),
            references: pack.join(format!("ref/net{major_version}.0")),
            major_version,
        })
    }

    /// Writes into `out` what a project would have, and gives the start of the compiler's arguments.
    pub fn prepare(&self, out: &Path) -> io::Result<Vec<OsString>> {
        let usings = out.join("GlobalUsings.cs");
        fs::write(
            &usings,
            IMPLICIT_USINGS
                .map(|name| format!("global using {name};\n"))
                .concat(),
        )?;
        let settings = serde_json::json!({"runtimeOptions": {
            "framework": {"name": "Microsoft.NETCore.App", "version": format!("{}.0.0", self.major_version)},
            "rollForward": "Major",
        }});
        fs::write(out.join("program.runtimeconfig.json"), settings.to_string())?;

        let mut arguments = vec![
            self.compiler.clone().into(),
            "-noconfig".into(),
            "-nostdlib".into(),
        ];
        for entry in fs::read_dir(&self.references)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "dll") {
                arguments.push(format!("-r:{}", path.display()).into());
            }
        }
        arguments.push(usings.into());
        Ok(arguments)
    }
}

/// Of folders named like `10.0.401`: the major version and the path.
fn newest_in(folder: &Path) -> Option<(u32, PathBuf)> {
    let versioned = fs::read_dir(folder).ok()?.flatten().map(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let version: Vec<u32> = name
            .split('.')
            .map_while(|part| part.parse().ok())
            .collect();
        (version, entry.path())
    });
    let (version, path) = versioned.max()?;
    Some((*version.first()?, path))
}
