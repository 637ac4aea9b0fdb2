// RunClients CLIENT FOLDER NAMESPACE...: runs each namespace's client with the libraries of FOLDER, and prints its result or its error.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

AssemblyLoadContext.Default.Resolving += (context, name) => context.LoadFromAssemblyPath(Path.Combine(args[1], name.Name + ".dll"));
Assembly clients = AssemblyLoadContext.Default.LoadFromAssemblyPath(args[0]);
foreach (string name in args[2..])
{
    string result;
    try
    {
        result = "gives " + clients.GetType(name + ".Client", true).GetMethod("Run").Invoke(null, null);
    }
    catch (Exception error)
    {
        result = "fails " + error.GetBaseException().GetType().Name;
    }
    Console.WriteLine(name + "\t" + result);
}
