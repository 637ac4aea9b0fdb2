// Compiles only against a publicized Ledger.dll in which Line is renamed, and prints what reflection then finds.
using System;
using System.Reflection;
using Books;

var ledger = new Ledger();
ledger.Posted += cents => Console.WriteLine(cents);
ledger.Post(Ledger.Opening[3]);
Ledger.Entry line = ledger.lines[0];
Console.WriteLine(new Box<string>(new Savings().Name).content + line.Cents + Tone.Loud + Unused.Secret());
Console.WriteLine(typeof(Ledger).GetCustomAttribute<NoteAttribute>().Subject);

// It overrides a protected method, and so must still load.
class Savings : Ledger
{
    protected override string Title => base.Title;
    public string Name => Title;
}
