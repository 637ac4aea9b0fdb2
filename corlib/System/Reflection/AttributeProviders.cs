// expand: Self=MemberInfo INHERITS
// expand: Self=ParameterInfo INHERITS
// expand: Self=Assembly
// expand: Self=Module
using System.Reflection;

namespace System.Reflection
{
    public partial class Self : IAttributed
    {
        object IAttributed.Row => Row;

        public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

        public IList<CustomAttributeData> GetCustomAttributesData() => Array.AsReadOnly(Attributing.DataOf(this));

        public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

        // Only the static methods of `Attribute` look at what a property, an event or a parameter overrides.
        public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            Attributing.Make(this, attributeType, inherit && (object)this is Type or MethodInfo);

        public bool IsDefined(Type attributeType, bool inherit) =>
            Attributing.Has(this, attributeType, inherit && (object)this is Type or MethodInfo);
    }

    public partial class CustomAttributeData
    {
        public static IList<CustomAttributeData> GetCustomAttributes(Self target) => target.GetCustomAttributesData();
    }

    public static partial class CustomAttributeExtensions
    {
        public static Attribute GetCustomAttribute(this Self element, Type attributeType) =>
            Attribute.GetCustomAttribute(element, attributeType);

        public static T GetCustomAttribute<T>(this Self element)
            where T : Attribute => (T)element.GetCustomAttribute(typeof(T));

        public static IEnumerable<Attribute> GetCustomAttributes(this Self element) =>
            Attribute.GetCustomAttributes(element);

        public static IEnumerable<Attribute> GetCustomAttributes(this Self element, Type attributeType) =>
            Attribute.GetCustomAttributes(element, attributeType);

        public static IEnumerable<T> GetCustomAttributes<T>(this Self element)
            where T : Attribute => (T[])Attribute.GetCustomAttributes(element, typeof(T));

        public static bool IsDefined(this Self element, Type attributeType) =>
            Attribute.IsDefined(element, attributeType);

#if INHERITS
        public static Attribute GetCustomAttribute(this Self element, Type attributeType, bool inherit) =>
            Attribute.GetCustomAttribute(element, attributeType, inherit);

        public static T GetCustomAttribute<T>(this Self element, bool inherit)
            where T : Attribute => (T)Attribute.GetCustomAttribute(element, typeof(T), inherit);

        public static IEnumerable<Attribute> GetCustomAttributes(this Self element, bool inherit) =>
            Attribute.GetCustomAttributes(element, inherit);

        public static IEnumerable<Attribute> GetCustomAttributes(this Self element, Type attributeType, bool inherit) =>
            Attribute.GetCustomAttributes(element, attributeType, inherit);

        public static IEnumerable<T> GetCustomAttributes<T>(this Self element, bool inherit)
            where T : Attribute => (T[])Attribute.GetCustomAttributes(element, typeof(T), inherit);

        public static bool IsDefined(this Self element, Type attributeType, bool inherit) =>
            Attribute.IsDefined(element, attributeType, inherit);
#endif
    }
}

namespace System
{
    public partial class Attribute
    {
        public static Attribute[] GetCustomAttributes(Self element) => GetCustomAttributes(element, true);

        public static Attribute[] GetCustomAttributes(Self element, bool inherit) =>
            GetCustomAttributes(element, typeof(Attribute), inherit);

        public static Attribute[] GetCustomAttributes(Self element, Type attributeType) =>
            GetCustomAttributes(element, attributeType, true);

        public static Attribute[] GetCustomAttributes(Self element, Type attributeType, bool inherit) =>
            (Attribute[])Attributing.Make(element, attributeType, inherit);

        public static Attribute GetCustomAttribute(Self element, Type attributeType) =>
            GetCustomAttribute(element, attributeType, true);

        public static Attribute GetCustomAttribute(Self element, Type attributeType, bool inherit) =>
            Attributing.Only(GetCustomAttributes(element, attributeType, inherit));

        public static bool IsDefined(Self element, Type attributeType) => IsDefined(element, attributeType, true);

        public static bool IsDefined(Self element, Type attributeType, bool inherit) =>
            Attributing.Has(element, attributeType, inherit);
    }
}
