// expand: Space=Reflection Self=DefaultMemberAttribute Text=MemberName
// expand: Space=Reflection Self=AssemblyCompanyAttribute Text=Company
// expand: Space=Reflection Self=AssemblyConfigurationAttribute Text=Configuration
// expand: Space=Reflection Self=AssemblyCopyrightAttribute Text=Copyright
// expand: Space=Reflection Self=AssemblyDefaultAliasAttribute Text=DefaultAlias
// expand: Space=Reflection Self=AssemblyDescriptionAttribute Text=Description
// expand: Space=Reflection Self=AssemblyFileVersionAttribute Text=Version
// expand: Space=Reflection Self=AssemblyInformationalVersionAttribute Text=InformationalVersion
// expand: Space=Reflection Self=AssemblyProductAttribute Text=Product
// expand: Space=Reflection Self=AssemblyTitleAttribute Text=Title
// expand: Space=Reflection Self=AssemblyTrademarkAttribute Text=Trademark
// expand: Space=Reflection Self=AssemblyVersionAttribute Text=Version
// expand: Space=Reflection Self=AssemblyMetadataAttribute Text=Key Second=Value PAIR
// expand: Space=Resources Self=NeutralResourcesLanguageAttribute Text=CultureName
// expand: Space=Runtime.CompilerServices Self=InternalsVisibleToAttribute Text=AssemblyName
// expand: Space=Runtime.CompilerServices Self=TypeForwardedFromAttribute Text=AssemblyFullName
// expand: Space=Runtime.InteropServices Self=GuidAttribute Text=Value
// expand: Space=Runtime.Versioning Self=TargetFrameworkAttribute Text=FrameworkName Option=FrameworkDisplayName OPTION
// expand: Space=Diagnostics.CodeAnalysis Self=ExperimentalAttribute Text=DiagnosticId Option=UrlFormat OPTION
// expand: Space=CodeDom.Compiler Self=GeneratedCodeAttribute Text=Tool Second=Version PAIR
// expand: Space=Diagnostics.CodeAnalysis Self=NotNullIfNotNullAttribute Text=ParameterName
// expand: Space=Diagnostics.CodeAnalysis Self=RequiresDynamicCodeAttribute Text=Message Option=Url OPTION
// expand: Space=Diagnostics.CodeAnalysis Self=RequiresUnreferencedCodeAttribute Text=Message Option=Url OPTION
// expand: Space=Diagnostics.CodeAnalysis Self=StringSyntaxAttribute Text=Syntax
// expand: Space=Diagnostics.CodeAnalysis Self=UnconditionalSuppressMessageAttribute Text=Category Second=CheckId Option=Justification PAIR OPTION
// expand: Space=Runtime.CompilerServices Self=ExtensionMarkerAttribute Text=Name
// expand: Space=Runtime.CompilerServices Self=AccessedThroughPropertyAttribute Text=PropertyName
// expand: Space=Diagnostics.CodeAnalysis Self=FeatureSwitchDefinitionAttribute Text=SwitchName
// expand: Space=Diagnostics.CodeAnalysis Self=SuppressMessageAttribute Text=Category Second=CheckId Option=Justification PAIR OPTION
// The attributes that hold nothing but text.
namespace System.Space;

public sealed class Self : Attribute
{
#if PAIR
    public Self(string first, string second) => (Text, Second) = (first, second);

    public string Second { get; }
#else
    public Self(string text) => Text = text;
#endif

    public string Text { get; }
#if OPTION
    public string Option { get; set; }
#endif
}
