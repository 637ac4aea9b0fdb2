// Prints what the runtime that runs it says about an assembly's types, one fact a line. It compiles with mcs too.
// Arguments: the assembly, then any of "layout", "cast" and "dispatch".
// The types are those of the static fields of its class Probe, each named by its field's token. Where there is no
// such class, they are all of its types that are not generic.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.Serialization;

#pragma warning disable SYSLIB0050 // Mono has no other public way to an object with no constructor run.

static class TypeFacts
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    static readonly Func<long> Allocated = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));
    static readonly SortedDictionary<int, Type> Types = new SortedDictionary<int, Type>();

    static void Main(string[] args)
    {
        var assembly = args[0] == typeof(object).Assembly.Location ? typeof(object).Assembly : Assembly.LoadFrom(args[0]);
        var probe = assembly.GetType("Probe");
        if (probe == null)
            foreach (var type in Loadable(assembly).Where(type => type != null && !type.IsGenericType)) Types[type.MetadataToken] = type;
        else
            foreach (var field in probe.GetFields(Declared | BindingFlags.Static))
                try { Types[field.MetadataToken] = field.FieldType; }
                catch (TypeLoadException) { }

        // Some of the core library's objects crash a collection when no constructor has run.
        if (assembly == typeof(object).Assembly && args.Contains("layout")) GC.TryStartNoGCRegion(200 << 20);
        foreach (var entry in Types)
        {
            if (args.Contains("layout") && entry.Value.Assembly == assembly) PrintLayout(entry.Key, entry.Value);
            if (args.Contains("cast")) PrintCasts(entry.Key, entry.Value);
            if (args.Contains("dispatch")) PrintCalls(entry.Key, entry.Value, assembly);
        }
    }

    static Type[] Loadable(Assembly assembly)
    {
        try { return assembly.GetTypes(); }
        catch (ReflectionTypeLoadException error) { return error.Types; }
    }

    static Func<object, T> Compile<T>(Action<ILGenerator> emit)
    {
        var method = new DynamicMethod("", typeof(T), new[] { typeof(object) }, typeof(TypeFacts).Module, true);
        var il = method.GetILGenerator();
        emit(il);
        il.Emit(OpCodes.Ret);
        return (Func<object, T>)method.CreateDelegate(typeof(Func<object, T>));
    }

    static int Run(Action<ILGenerator> emit, object argument = null)
    {
        return Compile<int>(emit)(argument);
    }

    static long BytesOfVector(Type element)
    {
        var make = Compile<object>(il =>
        {
            il.Emit(OpCodes.Ldc_I4_3);
            il.Emit(OpCodes.Newarr, element);
        });
        return BytesOf(() => make(null));
    }

    static object Create(Type type)
    {
        var created = FormatterServices.GetUninitializedObject(type);
        GC.SuppressFinalize(created);
        return created;
    }

    // The least of a few tries, since the first also fills the runtime's caches.
    static long BytesOf(Func<object> make)
    {
        return Enumerable.Range(0, 3).Min(_ =>
        {
            long before = Allocated();
            make();
            return Allocated() - before;
        });
    }

    static void PrintLayout(int token, Type type)
    {
        if (type.IsInterface || type.HasElementType || type == typeof(void) || type == typeof(string)) return;
        Action<string, Func<object>> print = (kind, fact) =>
        {
            // Abstract classes and ref structs have no objects, and no arrays.
            try { Console.WriteLine("{0} {1} = {2}", kind, token, fact()); }
            catch (Exception) { }
        };
        if (type.IsValueType) print("size", () => Run(il => il.Emit(OpCodes.Sizeof, type)));
        print("offsets", () => string.Join(",", type.GetFields(Declared | BindingFlags.Instance)
            .OrderBy(field => field.MetadataToken)
            .Select(field => Run(il => EmitOffset(il, field), new object()))));
        print("object", () => BytesOf(() => Create(type)));
        if (!type.IsValueType) return;
        print("vector", () => BytesOfVector(type));
        int[] lengths = { 2, 3 };
        if (type.IsEnum) print("matrix", () => BytesOf(() => Array.CreateInstance(type, lengths)));
    }

    // Only addresses are taken, so any object stands in for an instance.
    static void EmitOffset(ILGenerator il, FieldInfo field)
    {
        var local = field.DeclaringType.IsValueType ? il.DeclareLocal(field.DeclaringType) : null;
        Action start = () =>
        {
            if (local == null) il.Emit(OpCodes.Ldarg_0);
            else il.Emit(OpCodes.Ldloca, local);
        };
        start();
        il.Emit(OpCodes.Ldflda, field);
        start();
        if (local == null) il.Emit(OpCodes.Ldflda, typeof(FirstField).GetField("Value"));
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Conv_I4);
    }

    class FirstField { public byte Value = 0; }

    static void PrintCasts(int token, Type type)
    {
        var answers = Types.Values.Select(target => target.IsAssignableFrom(type) ? '1' : '0');
        if (token == Types.Keys.First()) Console.WriteLine("targets {0} = {1}", string.Join(" ", Types.Keys), Types.Count);
        Console.WriteLine("casts {0} = {1}", token, string.Concat(answers));
    }

    // Each method of the assembly that has a body stores itself in Log.Last.
    static void PrintCalls(int token, Type receiver, Assembly assembly)
    {
        if (receiver.IsAbstract || receiver.HasElementType || receiver.Assembly != assembly) return;
        if (typeof(Delegate).IsAssignableFrom(receiver)) return;
        var last = assembly.GetType("Log").GetField("Last");
        foreach (var owner in Types.Where(entry => entry.Value.Assembly == assembly && entry.Value.IsAssignableFrom(receiver)))
        {
            var methods = owner.Value.GetMethods(Declared | BindingFlags.Instance | BindingFlags.Static);
            foreach (var method in methods.Where(method => method.IsVirtual).OrderBy(method => method.MetadataToken))
            {
                // An interface's final methods are only the bodies of other interfaces' methods.
                if (owner.Value.IsInterface && method.IsFinal) continue;
                string result;
                try
                {
                    Run(il => EmitCall(il, receiver, method), Create(receiver));
                    result = ((MethodBase)last.GetValue(null)).MetadataToken.ToString();
                }
                catch (Exception error) { result = error.GetType().Name; }
                Console.WriteLine("call {0} {1} {2} = {3}", token, owner.Key, method.MetadataToken, result);
            }
        }
    }

    static void EmitCall(ILGenerator il, Type receiver, MethodInfo method)
    {
        if (method.IsGenericMethod) method = method.MakeGenericMethod(method.GetGenericArguments().Select(_ => typeof(int)).ToArray());
        if (!method.IsStatic) il.Emit(OpCodes.Ldarg_0);
        foreach (var parameter in method.GetParameters()) il.Emit(OpCodes.Ldloc, il.DeclareLocal(parameter.ParameterType));
        if (method.IsStatic) il.Emit(OpCodes.Constrained, receiver);
        il.Emit(method.IsStatic ? OpCodes.Call : OpCodes.Callvirt, method);
        if (method.ReturnType != typeof(void)) il.Emit(OpCodes.Pop);
        il.Emit(OpCodes.Ldc_I4_0);
    }
}
