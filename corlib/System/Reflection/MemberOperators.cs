// expand: Self=Assembly
// expand: Self=Module
// expand: Self=MemberInfo
// expand: Self=EventInfo
// expand: Self=FieldInfo
// expand: Self=PropertyInfo
// expand: Self=MethodBase
// expand: Self=MethodInfo
// expand: Self=ConstructorInfo

namespace System.Reflection;

public partial class Self
{
    public static bool operator ==(Self left, Self right) => Equals(left, right);

    public static bool operator !=(Self left, Self right) => !Equals(left, right);
}
