using System.Reflection;

namespace System;

[AttributeUsage(AttributeTargets.All)]
public abstract partial class Attribute
{
    public virtual object TypeId => GetType();

    public virtual bool IsDefaultAttribute() => false;

    public virtual bool Match(object obj) => Equals(obj);

    private List<object> FieldValues()
    {
        List<object> values = [];
        for (Type type = GetType(); type != typeof(Attribute); type = type.BaseType)
            foreach (FieldInfo each in type.GetFields(Type.Declared & ~BindingFlags.Static))
                values.Add(each.GetValue(this));
        return values;
    }

    public override bool Equals(object obj) =>
        obj?.GetType() == GetType() && AreAlike(FieldValues(), ((Attribute)obj).FieldValues());

    private static bool AreAlike(IList left, IList right)
    {
        bool isAlike = left.Count == right.Count;
        for (int i = 0; isAlike && i < left.Count; i++)
            isAlike =
                left[i] is Array one && right[i] is Array other ? AreAlike(one, other) : Equals(left[i], right[i]);
        return isAlike;
    }

    public override int GetHashCode() =>
        (FieldValues().Find(value => value is not (null or Array)) ?? GetType()).GetHashCode();
}
