// The peers' side of dotnet-visit.ts: DotnetVisit cecil|dnlib|srm ASSEMBLY. Needs Mono.Cecil.dll and dnlib.dll.
// A pass opens bytes that are already in memory and counts the opcodes of every method.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;

static class DotnetVisit
{
    // The same plan as ours: passes go on for this long, so that the JIT has finished, and the fastest counts.
    const int WarmingMs = 2000;
    const int LeastWarmPasses = 5;
    const int Slots = 0x200;
    const byte SwitchSize = 0xff;
    static readonly byte[] OperandSizes = new byte[Slots];

    static int Slot(short value) => value < 0 ? 0x100 | (value & 0xff) : value;

    static void Main(string[] arguments)
    {
        Action<byte[], int[]> visit = arguments[0] switch
        {
            "cecil" => VisitWithCecil,
            "dnlib" => VisitWithDnlib,
            "srm" => VisitWithMetadataReader,
            _ => throw new ArgumentException("expected cecil, dnlib or srm"),
        };
        var bytes = File.ReadAllBytes(arguments[1]);
        ListOperandSizes();
        var times = new List<double>();
        int instructions = 0;
        while (times.Count <= LeastWarmPasses || times.Skip(1).Sum() < WarmingMs)
        {
            var counts = new int[Slots];
            var clock = Stopwatch.StartNew();
            visit(bytes, counts);
            times.Add(clock.Elapsed.TotalMilliseconds);
            instructions = counts.Sum();
        }
        Console.WriteLine(FormattableString.Invariant(
            $"{{\"coldMs\":{times[0]},\"warmMs\":{times.Skip(1).Min()},\"instructions\":{instructions}}}"));
    }

    // System.Reflection.Metadata has no instruction reader. The table for one is built before the clock starts.
    static void ListOperandSizes()
    {
        foreach (var opcode in typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)))
        {
            OperandSizes[Slot(opcode.Value)] = opcode.OperandType switch
            {
                OperandType.InlineNone => 0,
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                OperandType.InlineVar => 2,
                OperandType.InlineI8 or OperandType.InlineR => 8,
                OperandType.InlineSwitch => SwitchSize,
                _ => 4,
            };
        }
    }

    static void VisitWithMetadataReader(byte[] bytes, int[] counts)
    {
        using var pe = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(bytes));
        var reader = pe.GetMetadataReader();
        var sizes = OperandSizes;
        foreach (var handle in reader.MethodDefinitions)
        {
            var method = reader.GetMethodDefinition(handle);
            int address = method.RelativeVirtualAddress;
            if (address == 0 || (method.ImplAttributes & MethodImplAttributes.CodeTypeMask) != 0) continue;
            for (var code = pe.GetMethodBody(address).GetILReader(); code.RemainingBytes > 0;)
            {
                int slot = code.ReadByte();
                if (slot == 0xfe) slot = 0x100 | code.ReadByte();
                counts[slot]++;
                int size = sizes[slot] == SwitchSize ? 4 * code.ReadInt32() : sizes[slot];
                code.Offset += size;
            }
        }
    }

    static void VisitWithCecil(byte[] bytes, int[] counts)
    {
        using var module = Mono.Cecil.ModuleDefinition.ReadModule(new MemoryStream(bytes, writable: false));
        foreach (var type in module.GetTypes())
            foreach (var method in type.Methods)
                if (method.HasBody)
                    foreach (var instruction in method.Body.Instructions) counts[Slot(instruction.OpCode.Value)]++;
    }

    static void VisitWithDnlib(byte[] bytes, int[] counts)
    {
        using var module = dnlib.DotNet.ModuleDefMD.Load(bytes, new dnlib.DotNet.ModuleCreationOptions { TryToLoadPdbFromDisk = false });
        foreach (var type in module.GetTypes())
            foreach (var method in type.Methods)
                if (method.HasBody)
                    foreach (var instruction in method.Body.Instructions) counts[Slot(instruction.OpCode.Value)]++;
    }
}
