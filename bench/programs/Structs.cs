// Small structs with operators: bodies under gravity, and the Mandelbrot set.
using System;

struct Vector
{
    public double X, Y, Z;
    public Vector(double x, double y, double z) { X = x; Y = y; Z = z; }
    public static Vector operator +(Vector a, Vector b) => new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector operator -(Vector a, Vector b) => new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector operator *(Vector a, double k) => new Vector(a.X * k, a.Y * k, a.Z * k);
    public double Dot(Vector other) => X * other.X + Y * other.Y + Z * other.Z;
}

struct Body
{
    public Vector Position, Velocity;
    public double Mass;
    public int Encounters;
}

struct Complex
{
    public readonly double Real, Imaginary;
    public Complex(double real, double imaginary) { Real = real; Imaginary = imaginary; }
    public double Norm => Real * Real + Imaginary * Imaginary;
    public static Complex operator +(Complex a, Complex b) => new Complex(a.Real + b.Real, a.Imaginary + b.Imaginary);
    public static Complex operator *(Complex a, Complex b) =>
        new Complex(a.Real * b.Real - a.Imaginary * b.Imaginary, a.Real * b.Imaginary + a.Imaginary * b.Real);
}

static class Structs
{
    const int Rounds = 160;

    static void Attract(ref Body a, ref Body b, double time)
    {
        Vector apart = a.Position - b.Position;
        double squared = apart.Dot(apart) + 0.01;
        double pull = time / (squared * Math.Sqrt(squared));
        a.Velocity -= apart * (b.Mass * pull);
        b.Velocity += apart * (a.Mass * pull);
        if (squared < 1) a.Encounters++;
    }

    static int Escape(Complex c)
    {
        var z = c;
        int steps = 0;
        for (; steps < 100 && z.Norm < 4; steps++) z = z * z + c;
        return steps;
    }

    static void Main()
    {
        var bodies = new Body[16];
        for (int i = 0; i < bodies.Length; i++) bodies[i] = new Body { Position = new Vector(i % 4, i / 4, i % 3), Mass = 1 + i % 5 };
        for (int step = 0; step < Rounds * 1500; step++)
            for (int i = 0; i < bodies.Length; i++)
            {
                for (int j = i + 1; j < bodies.Length; j++) Attract(ref bodies[i], ref bodies[j], 0.0001);
                bodies[i].Position += bodies[i].Velocity * 0.0001;
            }
        int checksum = 0;
        foreach (var body in bodies) checksum += body.Encounters;
        for (int y = 0; y < Rounds * 25; y++)
            for (int x = 0; x < 500; x++) checksum += Escape(new Complex(x / 200.0 - 2, y % 500 / 250.0 - 1));
        Console.WriteLine(checksum);
    }
}
