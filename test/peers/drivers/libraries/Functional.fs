module Functional

open System

type Shape =
    | Circle of radius: float
    | Box of width: int * height: int
    | Group of Shape list
    | Nothing

type Person = { Name: string; Age: int; Pet: string option }

exception Refused of code: int

let attempt (action: unit -> 'a) =
    try printfn "%A" (action ())
    with e -> printfn "%s: %s" (e.GetType().Name) e.Message

let rec fibonacci a b = seq { yield a; yield! fibonacci b (a + b) }

let slowSquare n = async {
    do! Async.Sleep(10 * (5 - n))
    return n * n }

[<EntryPoint>]
let main _ =
    let people = [ { Name = "Ann"; Age = 31; Pet = Some "cat" }; { Name = "Bo"; Age = 7; Pet = None } ]
    printfn "%A" (Group [ Circle 1.5; Box(2, 3); Nothing ])
    printfn "%A" people
    printfn "%A" (1, "two", 3.0, '4', 5L, 6uy, 7.5m, [| true |], struct (1, 2), {| X = 1 |}, (Ok 1: Result<int, string>))
    printfn "%A" [ 1 .. 120 ]
    printfn "%A %A" (array2D [ [ 1; 2 ]; [ 3; 4 ] ]) DayOfWeek.Friday
    printfn "%5d|%-5s|%08.3f|%x|%e|%b|%c|%O|%+d|%M" 42 "ab" Math.PI 255 1234.5 true 'c' (Version(1, 2)) 7 1.10m
    printfn "%s" $"{people.Head.Name} is %d{people.Head.Age}, {1.5:F2} {Circle 2.0}"
    printfn "%A" (fibonacci 0I 1I |> Seq.skip 100 |> Seq.take 2 |> List.ofSeq)
    printfn "%A" (Seq.initInfinite id |> Seq.filter (fun n -> n % 3 = 0) |> Seq.pairwise)
    let counts = "the cat and the hat and the bat".Split ' ' |> Seq.countBy id |> Map.ofSeq
    printfn "%A %A" (counts |> Map.add "new" 0 |> Map.remove "cat") (set [ 3; 1; 2 ] - set [ 2 ])
    printfn "%A" (people |> List.sortBy (fun p -> p.Pet, p.Age) |> List.groupBy (fun p -> p.Age > 10) |> List.map fst)
    printfn "%A" (compare (Box(1, 2)) (Box(1, 3)), hash (1, 2), [| 3; 1; 2 |] |> Array.sort |> Array.scan (+) 0)
    printfn "%A" ([ 1 .. 4 ] |> List.map slowSquare |> Async.Parallel |> Async.RunSynchronously)
    printfn "%A" (task { let! n = slowSquare 3 |> Async.StartAsTask in return n + 1 }).Result
    attempt (fun () -> async { return raise (Refused 3) } |> Async.Catch |> Async.RunSynchronously |> function Choice2Of2(Refused n) -> n | _ -> 0)
    let agent =
        MailboxProcessor<int * AsyncReplyChannel<int>>.Start(fun inbox ->
            let rec loop total = async {
                let! (n, reply) = inbox.Receive()
                reply.Reply(total + n)
                return! loop (total + n) }
            loop 0)
    printfn "%A" [ for n in 1 .. 3 -> agent.PostAndReply(fun reply -> n, reply) ]
    attempt (fun () -> List.head<int> [])
    attempt (fun () -> Map.find "dog" counts)
    attempt (fun () -> Seq.item 5 [ 1 ])
    attempt (fun () -> Option.get<int> None)
    attempt (fun () -> failwithf "no %s" "way" : int)
    attempt (fun () -> (lazy (int "12" + int 3.9)).Value)
    0
