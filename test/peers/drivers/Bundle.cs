// Bundles HOST and FILES with the SDK's own bundler: Bundle OUTPUT_FOLDER FRAMEWORK_VERSION COMPRESS HOST FILES...
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Microsoft.NET.HostModel.Bundle;

var options = BundleOptions.BundleAllContent | (bool.Parse(args[2]) ? BundleOptions.EnableCompression : 0);
var bundler = new Bundler("apphost", args[0], options, OSPlatform.Linux, Architecture.X64, Version.Parse(args[1]));
bundler.GenerateBundle(args[3..].Select(path => new FileSpec(path, Path.GetFileName(path))).ToList());
