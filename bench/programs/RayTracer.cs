// A ray tracer: structs inside structs and objects, virtual calls, nullable results and recursion.
using System;
using System.Collections.Generic;

readonly struct Vector(double x, double y, double z)
{
    public readonly double X = x, Y = y, Z = z;
    public static Vector operator +(Vector a, Vector b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector operator -(Vector a, Vector b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector operator *(Vector a, double k) => new(a.X * k, a.Y * k, a.Z * k);
    public double Dot(Vector other) => X * other.X + Y * other.Y + Z * other.Z;
    public Vector Unit => this * (1 / Math.Sqrt(Dot(this)));
}

record struct Ray(Vector Origin, Vector Direction);
record struct Hit(Shape Shape, double Distance);

abstract class Shape
{
    public Vector Colour { get; init; }
    public abstract Hit? Intersect(in Ray ray);
    public abstract Vector Normal(Vector point);
}

sealed class Sphere(Vector centre, double radius) : Shape
{
    public override Vector Normal(Vector point) => (point - centre).Unit;

    public override Hit? Intersect(in Ray ray)
    {
        Vector offset = centre - ray.Origin;
        double along = offset.Dot(ray.Direction), gap = radius * radius - offset.Dot(offset) + along * along;
        return along < 0 || gap < 0 ? null : new Hit(this, along - Math.Sqrt(gap));
    }
}

sealed class Floor : Shape
{
    public override Vector Normal(Vector point) => new(0, 1, 0);
    public override Hit? Intersect(in Ray ray) => ray.Direction.Y >= 0 ? null : new Hit(this, -ray.Origin.Y / ray.Direction.Y);
}

static class Program
{
    const int Rounds = 79;
    static readonly List<Shape> Scene = new() { new Floor { Colour = new(0.5, 0.5, 0.5) } };
    static readonly Vector Light = new Vector(1, 2, -1).Unit;

    static Hit? Nearest(Ray ray)
    {
        Hit? nearest = null;
        foreach (Shape shape in Scene)
            if (shape.Intersect(ray) is { Distance: > 1e-6 } hit && (nearest == null || hit.Distance < nearest.Value.Distance)) nearest = hit;
        return nearest;
    }

    static Vector Shade(Ray ray, int depth)
    {
        if (Nearest(ray) is not Hit hit) return new(0.2, 0.3, 0.8);
        Vector point = ray.Origin + ray.Direction * hit.Distance, normal = hit.Shape.Normal(point);
        Vector colour = hit.Shape.Colour * (Nearest(new(point, Light)).HasValue ? 0.1 : Math.Max(0, normal.Dot(Light)));
        if (depth == 0) return colour;
        return colour + Shade(new(point, ray.Direction - normal * (2 * normal.Dot(ray.Direction))), depth - 1) * 0.4;
    }

    static void Main()
    {
        for (int i = 0; i < 6; i++) Scene.Add(new Sphere(new(i * 1.5 - 4, 1, 5 + i % 3), 0.7) { Colour = new(i / 6.0, 0.5, 1) });
        long total = 0;
        for (int round = 0; round < Rounds; round++)
            for (int y = 0; y < 100; y++)
                for (int x = 0; x < 100; x++)
                    total += (int)(Shade(new(new(0, 1.5, -round % 3), new Vector(x / 50.0 - 1, 1 - y / 50.0, 1).Unit), 3).X * 255);
        Console.WriteLine(total);
    }
}
