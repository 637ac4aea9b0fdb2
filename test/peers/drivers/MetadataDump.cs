// Prints what System.Reflection.Metadata reads from each file named on standard input, one row a line.
// Each file's text comes after its length, as four bytes. metadata-dump.ts prints the same lines from our reader.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text;
using static System.Reflection.Metadata.Ecma335.MetadataTokens;

class MetadataDump(MetadataReader reader, StringBuilder text)
{
    static readonly Dictionary<int, OpCode> Opcodes = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)).ToDictionary(opcode => (int)(ushort)opcode.Value);

    static void Main()
    {
        using var output = new BinaryWriter(Console.OpenStandardOutput());
        foreach (var path in new StreamReader(Console.OpenStandardInput()).ReadToEnd().Split('\0'))
        {
            var text = new StringBuilder();
            try { DumpFile(path, text); }
            catch (Exception error) when (error is BadImageFormatException or InvalidOperationException) { text.Clear(); }
            var bytes = Encoding.UTF8.GetBytes(text.ToString());
            output.Write(bytes.Length);
            output.Write(bytes);
        }
    }

    static void DumpFile(string path, StringBuilder text)
    {
        using var pe = new PEReader(File.OpenRead(path));
        var dump = new MetadataDump(pe.GetMetadataReader(MetadataReaderOptions.None), text);
        dump.Headers(pe);
        dump.Layout();
        dump.Definitions();
        dump.OtherRows();
        dump.Bodies(pe);
        // Only a PDB beside the file counts, wherever the compiler put it.
        using var provider = OpenPdb(pe, path, _ => Path.ChangeExtension(path, ".pdb"))
            ?? OpenPdb(pe, path, recorded => Path.Join(Path.GetDirectoryName(path), recorded.Split('/', '\\')[^1]));
        if (provider == null) return;
        var pdb = new MetadataDump(provider.GetMetadataReader(), text);
        pdb.Layout();
        pdb.DebugRows();
    }

    static MetadataReaderProvider OpenPdb(PEReader pe, string path, Func<string, string> place)
    {
        Stream Open(string recorded) => File.Exists(place(recorded)) ? File.OpenRead(place(recorded)) : null;
        try { return pe.TryOpenAssociatedPortablePdb(path, Open, out var provider, out _) ? provider : null; }
        catch (BadImageFormatException) { return null; }
    }

    string Show(object value) => value switch
    {
        null => "",
        string plain => plain,
        bool truth => truth ? "true" : "false",
        StringHandle name => reader.GetString(name),
        BlobHandle blob => Convert.ToHexStringLower(reader.GetBlobBytes(blob)),
        GuidHandle guid => guid.IsNil ? "" : reader.GetGuid(guid).ToString(),
        EntityHandle row => row.IsNil ? "0" : GetToken(row).ToString(),
        IEnumerable<EntityHandle> rows => string.Join(",", rows.Select(row => Show(row))),
        Enum flags => Enum.GetUnderlyingType(flags.GetType()) == typeof(int)
            ? ((uint)Convert.ToInt32(flags)).ToString() : Convert.ToInt64(flags).ToString(),
        _ => value.ToString(),
    };

    static EntityHandle Row(EntityHandle handle) => handle;

    void Line(params object[] values) => text.AppendJoin('\t', values.Select(Show)).Append('\n');

    // A row that cannot be read is "!", and ours must then refuse it too.
    void Rows(TableIndex table, string name, Func<int, object[]> read)
    {
        for (int row = 1; row <= reader.GetTableRowCount(table); row++)
        {
            string values;
            try { values = string.Join('\t', read(row).Select(Show)); }
            catch (BadImageFormatException) { values = "!"; }
            Line(name, row, values);
        }
    }

    void Rows(TableIndex table, Func<int, object[]> read) => Rows(table, table.ToString(), read);

    void Headers(PEReader pe)
    {
        var headers = pe.PEHeaders;
        Line("PE", headers.CoffHeader.Machine, headers.PEHeader.Magic, headers.CorHeader.Flags, headers.MetadataStartOffset, headers.MetadataSize);
        foreach (var section in headers.SectionHeaders)
            Line("Section", section.Name, section.VirtualAddress, section.VirtualSize, section.PointerToRawData, section.SizeOfRawData);
        var entries = pe.ReadDebugDirectory();
        foreach (var entry in entries) Line("Debug", entry.Type, entry.Stamp, entry.DataPointer, entry.DataSize);
        foreach (var entry in entries.Where(entry => entry.Type == DebugDirectoryEntryType.CodeView))
        {
            var data = pe.ReadCodeViewDebugDirectoryData(entry);
            Line("CodeView", data.Guid, data.Age, data.Path, entry.IsPortableCodeView);
        }
        foreach (var entry in entries.Where(entry => entry.Type == DebugDirectoryEntryType.PdbChecksum))
        {
            var data = pe.ReadPdbChecksumDebugDirectoryData(entry);
            Line("Checksum", data.AlgorithmName, Convert.ToHexStringLower(data.Checksum.AsSpan()));
        }
    }

    void Layout()
    {
        Line("Version", reader.MetadataVersion);
        foreach (var table in Enum.GetValues<TableIndex>().Where(table => reader.GetTableRowCount(table) > 0))
            Line("Table", table, reader.GetTableRowCount(table), reader.GetTableRowSize(table), reader.GetTableMetadataOffset(table));
        for (var name = reader.GetNextHandle(default(StringHandle)); !name.IsNil; name = reader.GetNextHandle(name))
            if (reader.GetString(name) != "") Line("#Strings", GetHeapOffset(name), name);
        for (var blob = reader.GetNextHandle(default(BlobHandle)); !blob.IsNil; blob = reader.GetNextHandle(blob))
            Line("#Blob", GetHeapOffset(blob), reader.GetBlobReader(blob).Length);
        for (var literal = reader.GetNextHandle(default(UserStringHandle)); !literal.IsNil; literal = reader.GetNextHandle(literal))
            Line("#US", GetHeapOffset(literal), string.Join(",", reader.GetUserString(literal).Select(unit => (int)unit)));
        for (int index = 1; index * 16 <= reader.GetHeapSize(HeapIndex.Guid); index++) Line("#GUID", index, GuidHandle(index));
    }

    void Definitions()
    {
        Rows(TableIndex.TypeDef, row =>
        {
            var type = reader.GetTypeDefinition(TypeDefinitionHandle(row));
            return [type.Attributes, type.Name, type.Namespace, type.BaseType, Row(type.GetDeclaringType()),
                type.GetLayout().PackingSize, type.GetLayout().Size,
                type.GetFields().Select(h => Row(h)), type.GetMethods().Select(h => Row(h)),
                type.GetProperties().Select(h => Row(h)), type.GetEvents().Select(h => Row(h)),
                type.GetNestedTypes().Select(h => Row(h)), type.GetInterfaceImplementations().Select(h => Row(h)),
                type.GetCustomAttributes().Select(h => Row(h))];
        });
        Rows(TableIndex.Field, row =>
        {
            var field = reader.GetFieldDefinition(FieldDefinitionHandle(row));
            return [field.Attributes, field.Name, field.Signature, Row(field.GetDeclaringType()), field.GetOffset(),
                field.GetRelativeVirtualAddress(), field.GetMarshallingDescriptor(), Row(field.GetDefaultValue())];
        });
        Rows(TableIndex.MethodDef, row =>
        {
            var method = reader.GetMethodDefinition(MethodDefinitionHandle(row));
            var import = method.GetImport();
            return [method.RelativeVirtualAddress, method.ImplAttributes, method.Attributes, method.Name, method.Signature,
                Row(method.GetDeclaringType()), method.GetParameters().Select(h => Row(h)),
                (ushort)import.Attributes, import.Name, Row(import.Module)];
        });
        Rows(TableIndex.Param, row =>
        {
            var parameter = reader.GetParameter(ParameterHandle(row));
            return [parameter.Attributes, parameter.SequenceNumber, parameter.Name, parameter.GetMarshallingDescriptor()];
        });
        Rows(TableIndex.Event, row =>
        {
            var definition = reader.GetEventDefinition(EventDefinitionHandle(row));
            var methods = definition.GetAccessors();
            return [definition.Attributes, definition.Name, definition.Type,
                Row(methods.Adder), Row(methods.Remover), Row(methods.Raiser), methods.Others.Select(h => Row(h))];
        });
        Rows(TableIndex.Property, row =>
        {
            var property = reader.GetPropertyDefinition(PropertyDefinitionHandle(row));
            var methods = property.GetAccessors();
            return [property.Attributes, property.Name, property.Signature,
                Row(methods.Getter), Row(methods.Setter), methods.Others.Select(h => Row(h))];
        });
    }

    void OtherRows()
    {
        Rows(TableIndex.Module, _ => { var r = reader.GetModuleDefinition(); return [r.Generation, r.Name, r.Mvid, r.GenerationId, r.BaseGenerationId]; });
        Rows(TableIndex.TypeRef, row => { var r = reader.GetTypeReference(TypeReferenceHandle(row)); return [r.ResolutionScope, r.Name, r.Namespace]; });
        Rows(TableIndex.InterfaceImpl, row => [reader.GetInterfaceImplementation(InterfaceImplementationHandle(row)).Interface]);
        Rows(TableIndex.MemberRef, row => { var r = reader.GetMemberReference(MemberReferenceHandle(row)); return [r.Parent, r.Name, r.Signature]; });
        Rows(TableIndex.Constant, row => { var r = reader.GetConstant(ConstantHandle(row)); return [r.TypeCode, r.Parent, r.Value]; });
        Rows(TableIndex.CustomAttribute, row => { var r = reader.GetCustomAttribute(CustomAttributeHandle(row)); return [r.Parent, r.Constructor, r.Value]; });
        Rows(TableIndex.DeclSecurity, row => { var r = reader.GetDeclarativeSecurityAttribute(DeclarativeSecurityAttributeHandle(row)); return [r.Action, r.Parent, r.PermissionSet]; });
        Rows(TableIndex.StandAloneSig, row => [reader.GetStandaloneSignature(StandaloneSignatureHandle(row)).Signature]);
        Rows(TableIndex.MethodImpl, row => { var r = reader.GetMethodImplementation(MethodImplementationHandle(row)); return [Row(r.Type), r.MethodBody, r.MethodDeclaration]; });
        Rows(TableIndex.ModuleRef, row => [reader.GetModuleReference(ModuleReferenceHandle(row)).Name]);
        Rows(TableIndex.TypeSpec, row => [reader.GetTypeSpecification(TypeSpecificationHandle(row)).Signature]);
        var edits = reader.GetEditAndContinueLogEntries().ToArray();
        Rows(TableIndex.EncLog, row => [GetToken(edits[row - 1].Handle), edits[row - 1].Operation]);
        var edited = reader.GetEditAndContinueMapEntries().ToArray();
        Rows(TableIndex.EncMap, row => [GetToken(edited[row - 1])]);
        Rows(TableIndex.Assembly, _ =>
        {
            var r = reader.GetAssemblyDefinition();
            return [r.HashAlgorithm, r.Version.Major, r.Version.Minor, r.Version.Build, r.Version.Revision, r.Flags, r.PublicKey, r.Name, r.Culture];
        });
        Rows(TableIndex.AssemblyRef, row =>
        {
            var r = reader.GetAssemblyReference(AssemblyReferenceHandle(row));
            return [r.Version.Major, r.Version.Minor, r.Version.Build, r.Version.Revision, r.Flags, r.PublicKeyOrToken, r.Name, r.Culture, r.HashValue];
        });
        Rows(TableIndex.File, row => { var r = reader.GetAssemblyFile(AssemblyFileHandle(row)); return [r.ContainsMetadata ? 0 : 1, r.Name, r.HashValue]; });
        Rows(TableIndex.ExportedType, row => { var r = reader.GetExportedType(ExportedTypeHandle(row)); return [r.Attributes, r.GetTypeDefinitionId(), r.Name, r.Namespace, r.Implementation]; });
        Rows(TableIndex.ManifestResource, row => { var r = reader.GetManifestResource(ManifestResourceHandle(row)); return [r.Offset, r.Attributes, r.Name, r.Implementation]; });
        Rows(TableIndex.GenericParam, row => { var r = reader.GetGenericParameter(GenericParameterHandle(row)); return [r.Index, r.Attributes, r.Parent, r.Name]; });
        Rows(TableIndex.MethodSpec, row => { var r = reader.GetMethodSpecification(MethodSpecificationHandle(row)); return [r.Method, r.Signature]; });
        Rows(TableIndex.GenericParamConstraint, row => { var r = reader.GetGenericParameterConstraint(GenericParameterConstraintHandle(row)); return [Row(r.Parameter), r.Type]; });
    }

    void Bodies(PEReader pe)
    {
        var counts = new SortedDictionary<int, int>();
        Rows(TableIndex.MethodDef, "Body", row =>
        {
            var method = reader.GetMethodDefinition(MethodDefinitionHandle(row));
            if (method.RelativeVirtualAddress == 0 || (method.ImplAttributes & MethodImplAttributes.CodeTypeMask) != 0) return [];
            var body = pe.GetMethodBody(method.RelativeVirtualAddress);
            var code = body.GetILReader();
            while (code.RemainingBytes > 0)
            {
                int value = code.ReadByte();
                if (value == 0xfe) value = 0xfe00 | code.ReadByte();
                if (!Opcodes.TryGetValue(value, out var opcode)) throw new BadImageFormatException();
                int size = opcode.OperandType switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 * code.ReadInt32(),
                    _ => 4,
                };
                code.Offset += size;
                counts[value] = counts.GetValueOrDefault(value) + 1;
            }
            var clauses = body.ExceptionRegions.Select(r => $"{(int)r.Kind} {r.TryOffset} {r.TryLength} {r.HandlerOffset} {r.HandlerLength} {Show(r.CatchType)} {r.FilterOffset}");
            return [code.Length, body.MaxStack, body.LocalVariablesInitialized, Row(body.LocalSignature), string.Join(",", clauses)];
        });
        foreach (var (value, count) in counts) Line("Opcode", Opcodes[value].Name, count);
    }

    void DebugRows()
    {
        Rows(TableIndex.Document, row => { var r = reader.GetDocument(DocumentHandle(row)); return [reader.GetString(r.Name), r.HashAlgorithm, r.Hash, r.Language]; });
        Rows(TableIndex.MethodDebugInformation, row =>
        {
            var method = reader.GetMethodDebugInformation(MethodDebugInformationHandle(row));
            var points = method.GetSequencePoints().Select(p =>
                $"{p.Offset} {GetRowNumber(p.Document)} {Show(p.IsHidden)} {p.StartLine}:{p.StartColumn} {p.EndLine}:{p.EndColumn}");
            var scopes = reader.GetLocalScopes(MethodDefinitionHandle(row)).Select(reader.GetLocalScope).Select(scope =>
                $"{scope.StartOffset}-{scope.EndOffset}" + string.Concat(scope.GetLocalVariables().Select(reader.GetLocalVariable)
                    .Select(local => $" {local.Index}={Show(local.Name)}{(local.Attributes == 0 ? "" : "(hidden)")}")));
            return [Row(method.GetStateMachineKickoffMethod()), string.Join(",", points), string.Join(",", scopes)];
        });
        Rows(TableIndex.LocalConstant, row => { var r = reader.GetLocalConstant(LocalConstantHandle(row)); return [r.Name, r.Signature]; });
        Rows(TableIndex.ImportScope, row => { var r = reader.GetImportScope(ImportScopeHandle(row)); return [Row(r.Parent), r.ImportsBlob]; });
        Rows(TableIndex.CustomDebugInformation, row => { var r = reader.GetCustomDebugInformation(CustomDebugInformationHandle(row)); return [r.Parent, r.Kind, r.Value]; });
    }
}
